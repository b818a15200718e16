//! What can happen on the roofs. Each has a sound in `assets/sounds/effects/rooftops.toml`.

use crate::sim::{Cue, Look};

pub const JUMPED: Cue = Cue::Own("rooftops_jump", Look::Plain);
pub const LANDED: Cue = Cue::Own("rooftops_land", Look::Plain);
pub const SKIDDED: Cue = Cue::Own("rooftops_skid", Look::Plain);
pub const BUMPED: Cue = Cue::Own("rooftops_bump", Look::Plain);
pub const SMASHED: Cue = Cue::Own("rooftops_smash", Look::Thud);
pub const COIN: Cue = Cue::Own("rooftops_coin", Look::Plain);
pub const SPROUTED: Cue = Cue::Own("rooftops_sprout", Look::Plain);
pub const GREW: Cue = Cue::Own("rooftops_grow", Look::Burst);
pub const HURT: Cue = Cue::Own("rooftops_hurt", Look::Blow);
pub const STOMPED: Cue = Cue::Own("rooftops_stomp", Look::Plain);
pub const KICKED: Cue = Cue::Own("rooftops_kick", Look::Plain);
pub const THREW: Cue = Cue::Own("rooftops_throw", Look::Plain);
pub const FIZZLED: Cue = Cue::Own("rooftops_fizzle", Look::Plain);
pub const PIPED: Cue = Cue::Own("rooftops_pipe", Look::Plain);
pub const FIRMED: Cue = Cue::Own("rooftops_firm", Look::Plain);
pub const CHECKPOINT: Cue = Cue::Own("rooftops_checkpoint", Look::Burst);
pub const MOONSTONE: Cue = Cue::Own("rooftops_moonstone", Look::Burst);
pub const EXTRA_LIFE: Cue = Cue::Own("rooftops_life", Look::Sparkle);
pub const HURRY: Cue = Cue::Own("rooftops_hurry", Look::Plain);
pub const FINISHED: Cue = Cue::Own("rooftops_finish", Look::Burst);
pub const ROARED: Cue = Cue::Own("rooftops_roar", Look::Thud);
pub const SPAT: Cue = Cue::Own("rooftops_spit", Look::Plain);
pub const PETRIFIED: Cue = Cue::Own("rooftops_petrify", Look::Thud);
pub const CRACKED: Cue = Cue::Own("rooftops_crack", Look::Blow);
pub const CRUMBLED: Cue = Cue::Own("rooftops_crumble", Look::Lightning);
