//! Survival's own cues. Their sounds are in `assets/sounds/effects/survival.toml`.

use crate::sim::{Cue, Look};

pub const BURST: Cue = Cue::Own("survival_burst", Look::Plain);
pub const GREAT_BURST: Cue = Cue::Own("survival_great_burst", Look::Thud);
pub const CHAIN_LAPSED: Cue = Cue::Own("survival_chain_lapsed", Look::Plain);
pub const CHAIN_FORFEITED: Cue = Cue::Own("survival_chain_forfeited", Look::Thud);
pub const LIGHTS_OUT: Cue = Cue::Own("survival_lights_out", Look::Plain);
pub const LIGHTS_BACK: Cue = Cue::Own("survival_lights_back", Look::Plain);
pub const FAR_THUNDER: Cue = Cue::Own("survival_far_thunder", Look::Lightning);
