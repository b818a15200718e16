//! How boos are stored: 16 bytes each, in blocks of 64.
//!
//! Between two steerings, a boo out of the light only flies straight or counts its hold down. So a
//! record is the boo as it was when its block last steered, and nothing is written meanwhile.
//! Whoever needs the boo as it is now works that out from the block's age.

use std::{
    hint::select_unpredictable as select,
    ops::{Deref, DerefMut},
};

use bytemuck::{Pod, Zeroable};

use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{
    BLOCK,
    mood::{HOLD, PERSONA, PX_PER_UNIT, unpack_heading},
    scalar::clamp,
};

pub const RECORDS_PER_LINE: usize = align_of::<Block>() / size_of::<Record>();

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Record {
    pub start: Vec2,
    pub heading: i32,
    /// Whoever holds a boo adds the block's age to the hold, for `mood_after` to take off.
    pub mood: i32,
}

impl Record {
    /// Where it is after `age` ticks. One that meets a wall slides along it.
    #[inline(always)]
    pub fn position(&self, age: i32, field: Vec2) -> Vec2 {
        clamp(
            self.start + unpack_heading(self.heading) * (PX_PER_UNIT * age as f32),
            field,
        )
    }

    /// A boo whose hold has run out forgets all but its persona.
    #[inline(always)]
    pub fn mood_after(&self, age: i32) -> i32 {
        select(
            self.mood & HOLD > age,
            self.mood.wrapping_sub(age),
            self.mood & PERSONA,
        )
    }
}

/// It starts on a cache line, or every second vector would straddle two.
#[repr(C, align(64))]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Block(pub [Record; BLOCK]);

/// A slice of records, padded to whole blocks.
#[derive(Clone, Debug, Default)]
pub struct Records {
    pub blocks: Vec<Block>,
    len: usize,
}

impl Records {
    /// New records are left as they fall, for the caller to set.
    pub fn resize(&mut self, len: usize) {
        self.blocks.resize(len.div_ceil(BLOCK), Block::zeroed());
        self.len = len;
    }
}

impl Deref for Records {
    type Target = [Record];

    #[inline(always)]
    fn deref(&self) -> &[Record] {
        &bytemuck::cast_slice(&self.blocks)[..self.len]
    }
}

impl DerefMut for Records {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Record] {
        &mut bytemuck::cast_slice_mut(&mut self.blocks)[..self.len]
    }
}

/// As one run of bytes; every platform that wgpu runs on is little-endian.
impl Serialize for Records {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bytes(bytemuck::cast_slice(self))
    }
}

impl<'de> Deserialize<'de> for Records {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let bytes = <&[u8]>::deserialize(input)?;
        if !bytes.len().is_multiple_of(size_of::<Record>()) {
            return Err(Error::custom("the swarm ends within a boo"));
        }
        let mut records = Self::default();
        records.resize(bytes.len() / size_of::<Record>());
        bytemuck::cast_slice_mut(&mut records).copy_from_slice(bytes);
        Ok(records)
    }
}
