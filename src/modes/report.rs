//! What a mode says about its game.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::{MapView, Mode};
use crate::{
    scene::Viewport,
    sim::{Ambience, Beam},
};

/// What others may ask about a game, at its latest tick.
pub trait Observable {
    fn status(&self) -> Status;
    /// `None` if the game has no such seat.
    fn player(&self, seat: usize) -> Option<PlayerReport>;
    /// The seat that a screen shared by all the players attends to.
    fn leading_seat(&self) -> usize {
        0
    }
    /// The common boos. This takes time and memory in a large swarm.
    fn boos(&self) -> Vec<BooReport>;
    /// `None` if the game is played on an open field.
    fn map(&self) -> Option<MapView> {
        None
    }
    /// For the screen at its end.
    fn summary(&self) -> Summary;
    fn ambience(&self) -> Ambience;
    /// Everything in the game, its boos and its hash included.
    fn report(&self) -> Report;
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Playing,
    Won,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    pub ticks: u32,
    pub outcome: Outcome,
    pub score: u64,
    pub boos: usize,
    /// The level being played, counted from 0 among all the mode's built-in ones.
    pub level: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// How it ended, in a word or two.
    pub heading: &'static str,
    /// Up to four short facts.
    pub lines: Vec<String>,
}

/// The object that `--json` prints. Its fields are a promise to the programs that read them.
#[derive(Debug, Serialize)]
pub struct Report {
    pub mode: &'static str,
    pub seed: u64,
    pub ticks: u32,
    pub outcome: Outcome,
    pub score: u64,
    pub hash: String,
    pub camera: [i32; 2],
    pub players: Vec<PlayerReport>,
    pub boos: Vec<BooReport>,
    /// The mode's own fields.
    #[serde(flatten)]
    pub extra: serde_json::Value,
}

impl Report {
    pub fn new(game: &dyn Mode, mode: &'static str, seed: u64, extra: serde_json::Value) -> Self {
        let status = game.status();
        Self {
            mode,
            seed,
            ticks: status.ticks,
            outcome: status.outcome,
            score: status.score,
            hash: game.hash(),
            camera: game.camera(0, &Viewport::usual()).into(),
            players: (0..).map_while(|seat| game.player(seat)).collect(),
            boos: game.boos(),
            extra,
        }
    }
}

#[derive(Debug, Serialize)]
pub struct PlayerReport {
    pub pos: Vec2,
    pub facing: Vec2,
    pub battery: f32,
    pub lives: u32,
    pub beam: Option<Beam>,
}

#[derive(Debug, Serialize)]
pub struct BooReport {
    pub pos: Vec2,
    pub lit: bool,
}

/// A hash of every byte of `state`, the same on every platform.
pub fn state_hash(state: &impl Serialize) -> String {
    struct Hashing(Xxh3);

    impl postcard::ser_flavors::Flavor for Hashing {
        type Output = u64;

        fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
            self.try_extend(&[byte])
        }

        fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
            self.0.update(bytes);
            Ok(())
        }

        fn finalize(self) -> postcard::Result<u64> {
            Ok(self.0.digest())
        }
    }

    let hash = postcard::serialize_with_flavor(state, Hashing(Xxh3::new()));
    format!("{:016x}", hash.expect("a state is plain data"))
}
