//! The flood's own cues. Their sounds are in `assets/sounds/effects/flood.toml`.

use crate::sim::{Cue, Look};

pub const PUFF: Cue = Cue::Own("flood_puff", Look::Puff);
const SPRAY: Cue = Cue::Own("flood_spray", Look::Spray);
const SURF: Cue = Cue::Own("flood_surf", Look::Spray);
const BREAKER: Cue = Cue::Own("flood_breaker", Look::Spray);
pub const WARNING: Cue = Cue::Own("flood_warning", Look::Plain);
pub const TIDE: Cue = Cue::Own("flood_tide", Look::Thud);
pub const LAMP_LEFT: Cue = Cue::Own("flood_lamp_left", Look::Sparkle);
pub const LAMP_LIT: Cue = Cue::Own("flood_lamp_lit", Look::Burst);
pub const LAMP_OUT: Cue = Cue::Own("flood_lamp_out", Look::Sparkle);
pub const FLASH_READY: Cue = Cue::Own("flood_flash_ready", Look::Sparkle);
pub const FLASH: Cue = Cue::Own("flood_flash", Look::Lightning);
pub const HIT: Cue = Cue::Own("flood_hit", Look::Blow);
pub const DAWN: Cue = Cue::Own("flood_dawn", Look::Plain);

/// For this many banished in one tick.
pub fn surf(boos: u32) -> Cue {
    match boos {
        0..100 => SPRAY,
        100..1500 => SURF,
        _ => BREAKER,
    }
}
