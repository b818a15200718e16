//! Hints that keep a swarm too big for the caches from waiting on memory. None changes a result.

use fearless_simd::Simd;

/// Starts to fetch the cache line that `value` begins in, on processors that can be asked to.
#[inline(always)]
pub fn prefetch<S: Simd, T: bytemuck::NoUninit>(_simd: S, _value: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = _simd.level().as_sse2() {
        prefetch_bytes(sse2, bytemuck::bytes_of(_value));
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn prefetch_bytes(_sse2: Sse2, bytes: &[u8]) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(bytes.as_ptr().cast());
    }
);
