//! What `benches/` needs from inside the crate. It is no part of the API, and may change.

use fearless_simd::Level;

use crate::{play::stress::Trial, sim::swarm::Engine};

/// Which code runs the swarm's rules.
#[derive(Clone, Copy, Debug)]
pub enum Code {
    /// The widest vectors that this processor has.
    Vectors,
    /// Vectors as wide as a browser's.
    Vectors128,
    /// The branch-free scalar reference, on one thread.
    Reference,
}

/// The whole tick of `boo stress`: bot, Mario, swarm, returning boos and effects.
pub struct StressTick(Trial);

impl StressTick {
    pub fn new(boos: usize, code: Code) -> Result<Self, String> {
        let mut trial = Trial::start(boos, true, 1)?;
        trial.game.use_engine(match code {
            Code::Vectors => Engine::default(),
            Code::Vectors128 => Engine::Vector(narrow_level()),
            Code::Reference => Engine::Reference,
        });
        Ok(Self(trial))
    }

    pub fn tick(&mut self) {
        self.0.tick(None);
    }

    pub fn hash(&self) -> String {
        self.0.game.mode().hash()
    }
}

pub fn widest_vectors() -> String {
    let level = format!("{:?}", Level::new());
    level
        .split(['(', ' '])
        .next()
        .unwrap_or_default()
        .to_owned()
}

/// The best instruction set whose vectors are 128 bits wide.
fn narrow_level() -> Level {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(sse) = Level::new().as_sse4_2() {
        return Level::Sse4_2(sse);
    }
    Level::baseline()
}
