//! Blast's own cues. Their sounds are in `assets/sounds/effects/blast.toml`.

use crate::sim::{Cue, Look};

pub const COUNT: Cue = Cue::Own("blast_count", Look::Plain);
pub const GO: Cue = Cue::Own("blast_go", Look::Plain);
pub const DROPPED: Cue = Cue::Own("blast_dropped", Look::Plain);
pub const EXPLODED: Cue = Cue::Own("blast_exploded", Look::Thud);
pub const CRATE_BROKEN: Cue = Cue::Own("blast_crate_broken", Look::Plain);
pub const GIFT_SEEN: Cue = Cue::Own("blast_gift_seen", Look::Plain);
pub const GIFT_FREED: Cue = Cue::Own("blast_gift_freed", Look::Sparkle);
pub const GIFT_BURNT: Cue = Cue::Own("blast_gift_burnt", Look::Puff);
/// In the order of [`super::cellar::Gift::ALL`].
pub const GIFT_TAKEN: [Cue; 4] = [
    Cue::Own("blast_took_bomb", Look::Burst),
    Cue::Own("blast_took_speed", Look::Burst),
    Cue::Own("blast_took_range", Look::Burst),
    Cue::Own("blast_took_life", Look::Burst),
];
pub const HURT: Cue = Cue::Own("blast_hurt", Look::Thud);
pub const OUT: Cue = Cue::Own("blast_out", Look::Blow);
pub const BOOS_WAKE: Cue = Cue::Own("blast_boos_wake", Look::Plain);
pub const ROUND_WON: Cue = Cue::Own("blast_round_won", Look::Burst);
pub const ROUND_LOST: Cue = Cue::Own("blast_round_lost", Look::Plain);
pub const CONTEST_WON: Cue = Cue::Own("blast_contest_won", Look::Burst);
