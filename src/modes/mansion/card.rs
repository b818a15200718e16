//! What an offer can hold.

use serde::{Deserialize, Serialize};

use super::{evolutions::Evolution, upgrades::Upgrade};

/// It is stored as its place in [`Card::all`], so an upgrade's card has the bytes of the upgrade.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Card {
    Upgrade(Upgrade),
    Evolution(Evolution),
    Treat(Treat),
}

/// These need no slot, and fill an offer when too few upgrades can be raised.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Treat {
    Polish,
    Cocoa,
    Purse,
}

impl Treat {
    pub const ALL: [Self; 3] = [Self::Polish, Self::Cocoa, Self::Purse];

    fn name_and_blurb(self) -> (&'static str, &'static str) {
        match self {
            Self::Polish => ("Polish", "All your light is a little stronger"),
            Self::Cocoa => ("Cocoa", "A lost heart comes back"),
            Self::Purse => ("Purse", "1,000 points"),
        }
    }
}

impl Card {
    fn all() -> impl Iterator<Item = Self> {
        (Upgrade::all().map(Self::Upgrade))
            .chain(Evolution::all().map(Self::Evolution))
            .chain(Treat::ALL.map(Self::Treat))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Upgrade(upgrade) => upgrade.name(),
            Self::Evolution(evolution) => evolution.name(),
            Self::Treat(treat) => treat.name_and_blurb().0,
        }
    }

    /// As reports write it.
    pub fn key(self) -> String {
        self.name().to_lowercase().replace(' ', "_")
    }

    pub fn blurb(self) -> &'static str {
        match self {
            Self::Upgrade(upgrade) => upgrade.blurb(),
            Self::Evolution(evolution) => evolution.blurb(),
            Self::Treat(treat) => treat.name_and_blurb().1,
        }
    }
}

impl From<Card> for u8 {
    fn from(card: Card) -> Self {
        Card::all().take_while(|&other| other != card).count() as u8
    }
}

impl TryFrom<u8> for Card {
    type Error = &'static str;

    fn try_from(place: u8) -> Result<Self, Self::Error> {
        Self::all().nth(place.into()).ok_or("there is no such card")
    }
}
