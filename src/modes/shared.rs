//! What a mode adds so that several machines can play one game of it.

use super::{Mode, Outcome, Summary};
use crate::sim::Ambience;

pub trait Shared {
    /// This game as a room plays it: each seat has a screen of its own, and any may be a bot's.
    /// What that adds is in a snapshot, and not in the hash. It keeps to `most_boos` from then on.
    fn in_room(&self, are_bots: &[bool]) -> Box<dyn Mode>;
    /// The whole state, without the rules and levels.
    fn snapshot(&self) -> Vec<u8>;
    /// The game in a snapshot, under this one's rules and levels. `None` if it does not fit them.
    fn restored(&self, snapshot: &[u8]) -> Option<Box<dyn Mode>>;
    /// How the game has gone for one player: once it is over, the whole of it, and until then
    /// the latest round that has ended.
    fn outcome_of(&self, player: usize) -> Outcome;
    fn rounds_finished(&self) -> u32;
    fn ambience_of(&self, player: usize) -> Ambience;
    fn summary_of(&self, player: usize) -> Summary;
    /// The largest swarm that its rules allow.
    fn most_boos(&self) -> usize {
        0
    }
}
