//! The upgrades, which all players share, and what they make of the rules.

use serde::{Deserialize, Serialize};

use super::rules::Rules;
use crate::sim::{BatteryRules, FlashlightRules, swarm::SwarmRules};

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub enum Upgrade {
    WideLens,
    LongLens,
    BrightBulb,
    RearLamp,
    Prism,
    Strobe,
    Crank,
    Lantern,
    BigBattery,
    SoftBoots,
    Magnet,
    Locket,
    Matches,
    Afterglow,
    FrostLens,
}

use Upgrade::*;

/// Each with its name, its top rank and what it does, in the order of their icons.
#[rustfmt::skip]
const CATALOGUE: [(Upgrade, &str, u8, &str); 15] = [
    (WideLens,   "Wide lens",   4, "A wider beam"),
    (LongLens,   "Long lens",   4, "A longer beam"),
    (BrightBulb, "Bright bulb", 4, "All your light banishes faster"),
    (RearLamp,   "Rear lamp",   3, "A short beam that is always on guards your back"),
    (Prism,      "Prism",       3, "Two thin beams fan out to the sides"),
    (Strobe,     "Strobe",      3, "Charges up. The action key flashes all around"),
    (Crank,      "Crank",       3, "Walking charges the battery, even while you shine"),
    (Lantern,    "Lantern",     3, "The fire key sets down a turning light"),
    (BigBattery, "Big battery", 4, "The light lasts longer"),
    (SoftBoots,  "Soft boots",  3, "You walk faster, and stay safe longer after a hit"),
    (Magnet,     "Magnet",      3, "Wisps fly to you from afar and charge more"),
    (Locket,     "Locket",      3, "One more heart, filled"),
    (Matches,    "Matches",     3, "Candles light as you pass, and flare at boos"),
    (Afterglow,  "Afterglow",   3, "Banished boos may burst into light"),
    (FrostLens,  "Frost lens",  3, "Lit ghosts stay frozen for a while"),
];

impl Upgrade {
    pub const COUNT: usize = CATALOGUE.len();

    pub fn all() -> impl Iterator<Item = Self> {
        CATALOGUE.into_iter().map(|(upgrade, ..)| upgrade)
    }

    pub fn name(self) -> &'static str {
        CATALOGUE[self as usize].1
    }

    /// As rules and reports write it.
    pub fn key(self) -> String {
        self.name().to_lowercase().replace(' ', "_")
    }

    pub fn top_rank(self) -> u8 {
        CATALOGUE[self as usize].2
    }

    pub fn blurb(self) -> &'static str {
        CATALOGUE[self as usize].3
    }
}

/// The rank of each upgrade.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Loadout([u8; CATALOGUE.len()]);

impl Loadout {
    pub fn new(rules: &Rules) -> Self {
        Self(CATALOGUE.map(|(upgrade, ..)| {
            let rank = rules.kit.get(&upgrade.key()).copied();
            rank.unwrap_or(0).min(upgrade.top_rank())
        }))
    }

    pub fn rank(&self, upgrade: Upgrade) -> u8 {
        self.0[upgrade as usize]
    }

    pub fn has(&self, upgrade: Upgrade) -> bool {
        self.rank(upgrade) > 0
    }

    pub fn is_at_top(&self, upgrade: Upgrade) -> bool {
        self.rank(upgrade) >= upgrade.top_rank()
    }

    pub fn held(&self) -> impl Iterator<Item = Upgrade> {
        Upgrade::all().filter(|&upgrade| self.has(upgrade))
    }

    /// `each`, once for every rank.
    pub fn times(&self, upgrade: Upgrade, each: f32) -> f32 {
        f32::from(self.rank(upgrade)) * each
    }

    pub fn raise(&mut self, upgrade: Upgrade) {
        self.0[upgrade as usize] += 1;
    }

    pub fn flashlight(&self, rules: &Rules) -> FlashlightRules {
        FlashlightRules {
            angle_degrees: rules.flashlight.angle_degrees
                + self.times(WideLens, rules.upgrades.wide_lens_degrees),
            depth_px: rules.flashlight.depth_px + self.times(LongLens, rules.upgrades.long_lens_px),
            ..rules.flashlight
        }
    }

    pub fn battery(&self, rules: &Rules) -> BatteryRules {
        let capacity = 1.0 + self.times(BigBattery, rules.upgrades.big_battery_share);
        BatteryRules {
            drains_in_s: rules.battery.drains_in_s * capacity,
            ..rules.battery
        }
    }

    pub fn boos(&self, rules: &Rules) -> SwarmRules {
        SwarmRules {
            stun_s: rules.boos.stun_s + self.times(FrostLens, rules.upgrades.frost_lens_s),
            ..rules.boos
        }
    }

    pub fn speed_px_per_s(&self, rules: &Rules) -> f32 {
        rules.mario.speed_px_per_s * (1.0 + self.times(SoftBoots, rules.upgrades.soft_boots_share))
    }

    pub fn hearts(&self, rules: &Rules) -> u32 {
        rules.mario.hearts + u32::from(self.rank(Locket))
    }

    pub fn brightness(&self, rules: &Rules) -> f32 {
        1.0 + self.times(BrightBulb, rules.upgrades.bright_bulb_share)
    }
}
