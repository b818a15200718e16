//! What an upgrade at its top rank and its partner can become. `game/evolved/` has their light.

use serde::{Deserialize, Serialize};

use super::upgrades::{
    Loadout,
    Upgrade::{self, *},
};

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub enum Evolution {
    LookingGlass,
    Lighthouse,
    ChainLightning,
    Shatter,
    Carousel,
    Afterimage,
}

use Evolution::*;

/// Each with its name, the upgrade that evolves, its partner and what it does, in the order of
/// their icons.
#[rustfmt::skip]
const CATALOGUE: [(Evolution, &str, Upgrade, Upgrade, &str); 6] = [
    (LookingGlass,   "Looking glass",   LongLens,  Prism,      "Your beams bounce off walls"),
    (Lighthouse,     "Lighthouse",      Lantern,   BigBattery, "Your newest lantern sweeps the room for good"),
    (ChainLightning, "Chain lightning", Afterglow, Magnet,     "Bursts leap on from ghost to ghost"),
    (Shatter,        "Shatter",         FrostLens, BrightBulb, "Frozen boos shatter their neighbours"),
    (Carousel,       "Carousel",        RearLamp,  Crank,      "Three beams wheel round you as you walk"),
    (Afterimage,     "Afterimage",      WideLens,  Strobe,     "Your beam lingers wherever it has shone"),
];

impl Evolution {
    pub const COUNT: usize = CATALOGUE.len();

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        CATALOGUE.into_iter().map(|(evolution, ..)| evolution)
    }

    /// The one that `upgrade` has a part in, and the other part.
    pub fn involving(upgrade: Upgrade) -> Option<(Self, Upgrade)> {
        let is_in = |evolution: &Self| [evolution.base(), evolution.partner()].contains(&upgrade);
        let evolution = Self::all().find(is_in)?;
        match evolution.base() == upgrade {
            true => Some((evolution, evolution.partner())),
            false => Some((evolution, evolution.base())),
        }
    }

    pub fn name(self) -> &'static str {
        CATALOGUE[self as usize].1
    }

    /// As rules and reports write it.
    pub fn key(self) -> String {
        self.name().to_lowercase().replace(' ', "_")
    }

    /// The upgrade whose slot it takes, and whose effect it keeps.
    pub fn base(self) -> Upgrade {
        CATALOGUE[self as usize].2
    }

    pub fn partner(self) -> Upgrade {
        CATALOGUE[self as usize].3
    }

    pub fn blurb(self) -> &'static str {
        CATALOGUE[self as usize].4
    }

    pub fn is_earned_by(self, loadout: &Loadout) -> bool {
        loadout.is_at_top(self.base()) && loadout.has(self.partner())
    }

    /// Raises its parts as far as it needs them.
    pub fn grant_parts(self, loadout: &mut Loadout) {
        while !loadout.is_at_top(self.base()) {
            loadout.raise(self.base());
        }
        if !loadout.has(self.partner()) {
            loadout.raise(self.partner());
        }
    }
}
