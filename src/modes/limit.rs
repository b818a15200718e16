//! The range of a rule, and those of the rules that modes share.

use anyhow::{Result, ensure};

/// The rule is named as `table.key`.
#[derive(Clone, Copy, Debug)]
pub struct Limit(pub &'static str, pub f64, pub f64);

impl Limit {
    pub const OF_BATTERY: &[Self] = &[
        Self("battery.drains_in_s", 0.05, 3600.0),
        Self("battery.refills_in_s", 0.05, 3600.0),
        Self("battery.rests_for_s", 0.0, 60.0),
        Self("battery.restarts_at", 0.01, 1.0),
        Self("battery.gain_per_banished_boo", 0.0, 1.0),
    ];
    pub const OF_FLASHLIGHT: &[Self] = &Self::of_flashlight(2000.0);

    /// No longer than the lights that get all their shadows.
    pub const OF_SHORT_FLASHLIGHT: &[Self] = &Self::of_flashlight(480.0);

    pub const OF_SWARM: &[Self] = &[
        // Twice this speed must fit a packed heading.
        Self("boos.speed_px_per_s", 0.0, 450.0),
        Self("boos.steers_every_ticks", 1.0, 30.0),
        Self("boos.agility", 0.01, 1.0),
        Self("boos.pull", 0.0, 1.0),
        Self("boos.spread", 0.0, 4.0),
        Self("boos.whirl", 0.0, 2.0),
        Self("boos.ambush_share", 0.0, 1.0),
        Self("boos.ambush_lead_px", 0.0, 2000.0),
        // These three must fit their bits of a boo's mood.
        Self("boos.appear_s", 0.0, 60.0),
        Self("boos.stun_s", 0.0, 60.0),
        Self("boos.banish_after_s", 0.01, 4.0),
        Self("boos.catch_across_px", 0.5, 100.0),
        Self("boos.catch_up_down_px", 0.5, 100.0),
    ];

    const fn of_flashlight(longest_px: f64) -> [Self; 3] {
        [
            Self("flashlight.angle_degrees", 1.0, 170.0),
            Self("flashlight.depth_px", 1.0, longest_px),
            Self("flashlight.halo_px", 0.0, longest_px),
        ]
    }

    pub fn check(&self, value: f64) -> Result<()> {
        let Self(name, min, max) = self;
        ensure!(
            (min..=max).contains(&&value),
            "{name} is {value}, but must be from {min} to {max}"
        );
        Ok(())
    }
}

/// Defines the tables of a mode's rules, with each rule's range beside it: a struct for each table,
/// and `LIMITS` for all the ranges.
macro_rules! rule_tables {
    ($($table:ident: $Table:ident {
        $($(#[$attribute:meta])* $rule:ident: $type:ty $(= $min:literal..=$max:expr)?,)+
    })+) => {
        $(
            #[derive(Clone, Debug, serde::Deserialize, serde::Serialize)]
            pub struct $Table {
                $($(#[$attribute])* pub $rule: $type,)+
            }
        )+

        pub const LIMITS: &[crate::modes::Limit] = &[$($($(
            crate::modes::Limit(
                concat!(stringify!($table), ".", stringify!($rule)),
                $min,
                $max,
            ),
        )?)+)+];
    };
}
pub(super) use rule_tables;
