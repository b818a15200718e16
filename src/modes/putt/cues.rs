//! Putt's own cues. Their sounds are in `assets/sounds/effects/putt.toml`.

use super::{
    hole::{Material, Surface},
    physics::Incident,
};
use crate::sim::{Cue, Look};

pub const NOTCH: Cue = Cue::Own("putt_notch", Look::Plain);
pub const TAP: Cue = Cue::Own("putt_tap", Look::Plain);
pub const WHACK: Cue = Cue::Own("putt_whack", Look::Sparkle);
pub const SPLASH: Cue = Cue::Own("putt_splash", Look::Plain);
pub const GULP: Cue = Cue::Own("putt_gulp", Look::Burst);
pub const CHEER: Cue = Cue::Own("putt_cheer", Look::Sparkle);
pub const ACE: Cue = Cue::Own("putt_ace", Look::Burst);
pub const ROAR: Cue = Cue::Own("putt_roar", Look::Lightning);
pub const LEARNT: Cue = Cue::Own("putt_learnt", Look::Sparkle);
pub const PAGE: Cue = Cue::Own("putt_page", Look::Plain);
/// The ghost's voice, by its hunger.
pub const VOICES: [Cue; 4] = [
    Cue::Own("putt_coo", Look::Plain),
    Cue::Own("putt_mutter", Look::Plain),
    Cue::Own("putt_grumble", Look::Plain),
    Cue::Own("putt_growl", Look::Thud),
];

/// A ball that only brushes a wall makes no sound.
const LEAST_FORCE: f32 = 0.03;
const HARD_FORCE: f32 = 0.35;

pub fn of_incident(incident: Incident) -> Option<Cue> {
    let (name, look) = match incident {
        Incident::Bounced(Material::Bumper, _) => ("putt_bumper", Look::Sparkle),
        Incident::Bounced(_, ..LEAST_FORCE) => return None,
        Incident::Bounced(Material::Gate, _) => ("putt_clang", Look::Sparkle),
        Incident::Bounced(_, ..HARD_FORCE) => ("putt_bump", Look::Plain),
        Incident::Bounced(..) => ("putt_knock", Look::Sparkle),
        Incident::RolledOnto(Surface::Mud) => ("putt_squelch", Look::Plain),
        Incident::RolledOnto(Surface::Ice) => ("putt_glide", Look::Plain),
        Incident::RolledOnto(Surface::Planks | Surface::Paving) => ("putt_rattle", Look::Plain),
        Incident::RolledOnto(Surface::Grass | Surface::Water) => return None,
        Incident::Buried => ("putt_buried", Look::Sparkle),
        Incident::Risen => ("putt_risen", Look::Puff),
        Incident::Skipped => ("putt_snap", Look::Thud),
    };
    Some(Cue::Own(name, look))
}
