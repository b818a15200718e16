//! The table of sound effects, and which of them answers each cue and chime.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use super::{Chime, synth::Patch};
use crate::{assets, sim::Cue};

static EFFECTS: LazyLock<BTreeMap<String, Effect>> =
    LazyLock::new(|| assets::table("sounds/effects"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    /// The least time between two plays. What happens in between is merged into the next.
    #[serde(default)]
    pub gap_s: f32,
    /// How far the pitch may stray either way, so that repeats don't sound mechanical.
    #[serde(default)]
    pub stray_semitones: f32,
    pub parts: Patch,
}

impl Effect {
    pub fn of_cue(cue: Cue) -> &'static Self {
        &EFFECTS[match cue {
            Cue::Footstep => "footstep",
            Cue::LightOn => "light_on",
            Cue::LightOff => "light_off",
            Cue::LightRefused => "light_refused",
            Cue::BatteryEmpty => "battery_empty",
            Cue::BatteryReady => "battery_ready",
            Cue::Appearing => "appearing",
            Cue::Startled => "startled",
            Cue::Banished | Cue::Chained(_) => "banished",
            Cue::Vanished => "vanished",
            Cue::ChargeDropped => "charge_dropped",
            Cue::ChargeTaken => "charge_taken",
            Cue::SurgeBegan => "surge_began",
            Cue::Caught => "caught",
            Cue::Own(name, _) => name,
        }]
    }

    pub fn of_chime(chime: Chime) -> &'static Self {
        &EFFECTS[match chime {
            Chime::Move => "menu_move",
            Chime::Select => "menu_select",
            Chime::Back => "menu_back",
            Chime::NewBest => "new_best",
        }]
    }

    pub fn heartbeat() -> &'static Self {
        &EFFECTS["heartbeat"]
    }

    /// The weight that is added when many boos go at once.
    pub fn crowd_banished() -> &'static Self {
        &EFFECTS["crowd_banished"]
    }
}
