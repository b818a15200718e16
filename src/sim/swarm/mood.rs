//! A boo's two packed words. At a million boos a tick is bound by memory as much as by
//! arithmetic, so a whole boo is 16 bytes: x, y, a heading and a mood.

use fearless_simd::prelude::*;
use glam::Vec2;

/// Ticks until the boo may steer again. Until then its heading is zero.
pub const HOLD: i32 = 0xfff;
/// A record's hold counts from when its block was written, so it needs room for the block's age.
pub const LONGEST_HOLD: i32 = HOLD - 255;
/// Set while a new boo fades in.
pub const APPEARING: i32 = 1 << 12;
/// Ticks spent in a beam since the boo was last free.
pub const EXPOSURE: i32 = 0xff << EXPOSURE_SHIFT;
pub const EXPOSURE_SHIFT: u32 = 13;
/// The top bits never change. They set a boo's cunning and the phase of its animation.
pub const PERSONA_SHIFT: u32 = 21;
pub const PERSONA: i32 = -1 << PERSONA_SHIFT;
pub const PERSONAS: u32 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mood(pub i32);

impl Mood {
    /// A boo that chases from its first tick.
    pub fn awake(persona: u32) -> Self {
        Self(((persona % PERSONAS) << PERSONA_SHIFT) as i32)
    }

    /// A boo that stays still and harmless for `ticks`, and at least for the tick it arrives in.
    pub fn appearing(persona: u32, ticks: u32) -> Self {
        Self(Self::awake(persona).0 | APPEARING | (ticks.max(1) as i32 + 1).min(LONGEST_HOLD))
    }

    pub fn hold(self) -> u32 {
        (self.0 & HOLD) as u32
    }

    pub fn is_appearing(self) -> bool {
        self.0 & APPEARING != 0
    }

    pub fn exposure(self) -> u32 {
        ((self.0 & EXPOSURE) >> EXPOSURE_SHIFT) as u32
    }

    pub fn persona(self) -> u32 {
        (self.0 >> PERSONA_SHIFT) as u32
    }

    #[inline(always)]
    pub fn personas<S: Simd>(moods: S::i32s) -> S::i32s {
        moods >> PERSONA_SHIFT
    }

    /// Which are held by light, and not because they are new.
    #[inline(always)]
    pub fn are_stunned<S: Simd>(moods: S::i32s) -> S::mask32s {
        (moods & HOLD).simd_ne(0) & (moods & APPEARING).simd_eq(0)
    }
}

/// A heading is two 16-bit steps per tick, x in the low half, in this unit: up to 16 px a tick.
pub const PX_PER_UNIT: f32 = 1.0 / 2048.0;

#[inline(always)]
pub fn pack_heading(units: Vec2) -> i32 {
    (units.x as i32 & 0xffff) | ((units.y as i32) << 16)
}

#[inline(always)]
pub fn unpack_heading(heading: i32) -> Vec2 {
    Vec2::new(((heading << 16) >> 16) as f32, (heading >> 16) as f32)
}
