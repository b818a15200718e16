//! The raw material of every sound: periodic waves and noise.

use std::{f32::consts::TAU, sync::LazyLock};

use serde::Deserialize;

use super::CYCLE;

const TABLE_BITS: u32 = 10;
const TABLE: usize = 1 << TABLE_BITS;

pub static SINE: LazyLock<Wave> =
    LazyLock::new(|| Wave::tabulate(|index| libm::sinf(TAU * index as f32 / TABLE as f32)));

/// The sine of a number of whole turns, which must not be negative.
pub fn sine(turns: f32) -> f32 {
    SINE.at((turns * CYCLE) as u64 as u32)
}

/// One cycle, built from the levels of its harmonics: a handful of them cannot alias as the
/// corners of a saw or a square would.
#[derive(Deserialize)]
#[serde(from = "Vec<f32>")]
pub struct Wave(Box<[f32; TABLE + 1]>);

impl From<Vec<f32>> for Wave {
    fn from(harmonics: Vec<f32>) -> Self {
        let sines = &SINE.0;
        Self::tabulate(|index| {
            let levels = harmonics.iter().zip(1..);
            levels
                .map(|(level, n)| level * sines[index * n % TABLE])
                .sum()
        })
    }
}

impl Wave {
    fn tabulate(value_at: impl Fn(usize) -> f32) -> Self {
        Self(Box::new(std::array::from_fn(value_at)))
    }

    #[inline]
    pub fn at(&self, phase: u32) -> f32 {
        let index = (phase >> (32 - TABLE_BITS)) as usize;
        let fraction = (phase << TABLE_BITS) as f32 / CYCLE;
        self.0[index] + (self.0[index + 1] - self.0[index]) * fraction
    }
}

/// A stream of its own, apart from the simulation's random numbers.
#[derive(Default)]
pub struct Noise(u32);

impl Noise {
    /// From -1 to 1.
    #[inline]
    pub fn sample(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.0 as i32 as f32 * (2.0 / CYCLE)
    }
}
