//! The maze's own cues. Their sounds are in `assets/sounds/effects/maze.toml`.

use crate::sim::{Cue, Look};

/// Played in turn, these make a little tune of a run of dots.
pub const DOTS: [Cue; 4] = [
    Cue::Own("maze_dot_1", Look::Plain),
    Cue::Own("maze_dot_2", Look::Plain),
    Cue::Own("maze_dot_3", Look::Plain),
    Cue::Own("maze_dot_4", Look::Plain),
];
pub const READY: Cue = Cue::Own("maze_ready", Look::Sparkle);
pub const PELLET: Cue = Cue::Own("maze_pellet", Look::Burst);
pub const FRIGHT_FADING: Cue = Cue::Own("maze_fright_fading", Look::Plain);
pub const SPOTTED: Cue = Cue::Own("maze_spotted", Look::Plain);
pub const GHOST_EATEN: Cue = Cue::Own("maze_ghost_eaten", Look::Puff);
pub const CLEARED: Cue = Cue::Own("maze_cleared", Look::Burst);
