//! A growable array of 32-bit values that starts on a cache line. A plain `Vec` of this size
//! starts 16 bytes past one, so that every second vector would straddle two.

use std::{
    marker::PhantomData,
    ops::{Deref, DerefMut},
};

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

const PER_LINE: usize = 16;

#[repr(C, align(64))]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
struct CacheLine([u32; PER_LINE]);

#[derive(Clone, Debug, Default)]
pub struct Column<T> {
    lines: Vec<CacheLine>,
    len: usize,
    of: PhantomData<T>,
}

impl<T> Column<T> {
    /// Makes room for more values, and says whether the memory was there.
    pub fn try_reserve(&mut self, values: usize) -> bool {
        self.lines
            .try_reserve_exact(values.div_ceil(PER_LINE))
            .is_ok()
    }

    /// New values are left as they fall, for the caller to set.
    pub fn resize(&mut self, len: usize) {
        self.lines
            .resize(len.div_ceil(PER_LINE), CacheLine::zeroed());
        self.len = len;
    }
}

impl<T: Pod> Deref for Column<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &bytemuck::cast_slice(&self.lines)[..self.len]
    }
}

impl<T: Pod> DerefMut for Column<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut bytemuck::cast_slice_mut(&mut self.lines)[..self.len]
    }
}

/// As one run of bytes; every platform that wgpu runs on is little-endian.
impl<T: Pod> Serialize for Column<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bytes(bytemuck::cast_slice(self))
    }
}

impl<'de, T: Pod + Default> Deserialize<'de> for Column<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let bytes = <&[u8]>::deserialize(input)?;
        if !bytes.len().is_multiple_of(size_of::<T>()) {
            return Err(Error::custom("a column ends within a value"));
        }
        let mut column = Self::default();
        column.resize(bytes.len() / size_of::<T>());
        bytemuck::cast_slice_mut(&mut column).copy_from_slice(bytes);
        Ok(column)
    }
}
