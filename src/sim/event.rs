//! What happened in a tick, for effects to show and sound to play. No rule reads any of this.

use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Footstep,
    LightOn,
    LightOff,
    /// The light was pressed while the battery was flat.
    LightRefused,
    /// The battery ran out while the light was on.
    BatteryEmpty,
    /// A flat battery has recovered.
    BatteryReady,
    /// A new boo began to fade in.
    Appearing,
    /// The beam stopped a boo in its tracks.
    Startled,
    /// Light finished a boo off.
    Banished,
    /// A chain has grown, and banishings now ring at this step of a rising scale.
    Chained(u8),
    /// A boo left by itself.
    Vanished,
    ChargeDropped,
    ChargeTaken,
    /// Lightning announces a surge of boos.
    SurgeBegan,
    Caught,
    /// A mode's own: the name of its sound in `assets/sounds/effects/`, and what it looks like.
    Own(&'static str, Look),
}

/// What the shared effects add to a mode's own cue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Nothing: the mode's scene shows it.
    Plain,
    Sparkle,
    /// A sparkle and a spray of sparks.
    Burst,
    /// As a banished boo leaves.
    Puff,
    /// A few drops, for one of very many events.
    Spray,
    /// A small shake.
    Thud,
    /// A hit-stop and a large shake.
    Blow,
    Lightning,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub cue: Cue,
    pub pos: Vec2,
    /// How many happenings this stands for: a thousand banished boos make a few events.
    pub count: u32,
}

/// What lasts from tick to tick, as a player senses it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ambience {
    /// Where the player is.
    pub listener: Vec2,
    pub light_on: bool,
    /// From 0 to 1.
    pub battery: f32,
    /// From 0, with no dangerous boo nearby, to 1, with one about to touch.
    pub nearness: f32,
    /// From 0 in an empty room to 1 in a large surge.
    pub pressure: f32,
    /// The name of a score in `assets/sounds/scores/`, if not the title screen's.
    pub music: Option<&'static str>,
}

/// For [`Ambience::nearness`]: it starts at `within_px`, and a `gain` above 1 peaks before a touch.
pub fn nearness(distance_px: f32, within_px: f32, gain: f32) -> f32 {
    (gain - gain * distance_px / within_px).clamp(0.0, 1.0)
}
