//! The looks that medals unlock. They change the picture, and never the game.

use glam::{Vec3, vec3};

use super::{
    art::Sheet,
    light::LightColours,
    palette::{self, Colour},
};

/// In the order of unlocking.
pub const TORCH_LOOKS: &[&str] = &[
    "brass",
    "moonbeam",
    "foxfire",
    "amethyst",
    "lagoon",
    "starlight",
];
/// In the order of unlocking.
pub const ROOM_LOOKS: &[&str] = &[
    "parlour",
    "ballroom",
    "conservatory",
    "crypt",
    "observatory",
];

/// A place in each of the lists, whose first is the usual look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Looks {
    pub torch: usize,
    pub room: usize,
}

impl Looks {
    pub fn torch(self) -> &'static TorchLook {
        TORCHES.get(self.torch).unwrap_or(&TORCHES[0])
    }

    pub fn room(self) -> &'static RoomLook {
        ROOMS.get(self.room).unwrap_or(&ROOMS[0])
    }
}

/// No beam is dimmer than the usual one, and none is red, which means danger.
pub struct TorchLook {
    /// These two are linear.
    pub beam: Vec3,
    pub halo: Vec3,
    /// Of the battery's ring and gauge, and of the chain.
    pub ring: Colour,
}

const fn torch(beam: Vec3, halo: Vec3, ring: u32) -> TorchLook {
    TorchLook {
        beam,
        halo,
        ring: opaque(ring),
    }
}

const TORCHES: [TorchLook; TORCH_LOOKS.len()] = [
    TorchLook {
        beam: LightColours::USUAL.beam,
        halo: LightColours::USUAL.halo,
        ring: palette::ACCENT,
    },
    torch(vec3(0.50, 0.88, 1.70), vec3(0.55, 0.80, 1.45), 0x9cc8ff),
    torch(vec3(0.46, 1.15, 0.20), vec3(0.55, 1.00, 0.65), 0xb4f25a),
    torch(vec3(0.85, 0.72, 2.10), vec3(0.90, 0.62, 1.55), 0xc9a0ff),
    torch(vec3(0.14, 1.15, 1.10), vec3(0.35, 0.95, 1.15), 0x4fe0f0),
    torch(vec3(1.15, 1.25, 1.30), vec3(1.25, 0.98, 0.50), 0xfff6c9),
];

pub struct RoomLook {
    /// The name of the sheet that redresses the usual room.
    dressing: &'static str,
    /// `None` for flames as they are drawn.
    pub flame: Option<Colour>,
    /// These three are linear.
    pub candle: Vec3,
    pub moon: Vec3,
    pub dark: Vec3,
}

impl RoomLook {
    pub fn sheet(&self) -> Sheet {
        Sheet::named(self.dressing).unwrap_or(Sheet::Room)
    }
}

const ROOMS: [RoomLook; ROOM_LOOKS.len()] = [
    RoomLook {
        dressing: "room",
        flame: None,
        candle: vec3(0.55, 0.26, 0.08),
        moon: LightColours::USUAL.moon,
        dark: LightColours::USUAL.dark,
    },
    RoomLook {
        dressing: "survival-ballroom",
        flame: None,
        candle: vec3(0.70, 0.42, 0.12),
        moon: vec3(0.85, 0.62, 0.42),
        dark: vec3(0.050, 0.036, 0.070),
    },
    RoomLook {
        dressing: "survival-conservatory",
        flame: Some(opaque(0xe4ff8a)),
        candle: vec3(0.36, 0.46, 0.10),
        moon: vec3(0.30, 0.85, 0.62),
        dark: vec3(0.026, 0.050, 0.062),
    },
    RoomLook {
        dressing: "survival-crypt",
        flame: Some(opaque(0xc48cff)),
        candle: vec3(0.36, 0.13, 0.62),
        moon: vec3(0.56, 0.66, 0.60),
        dark: vec3(0.040, 0.042, 0.056),
    },
    RoomLook {
        dressing: "survival-observatory",
        flame: Some(opaque(0x9cd2ff)),
        candle: vec3(0.14, 0.36, 0.70),
        moon: vec3(0.60, 0.90, 1.60),
        dark: vec3(0.040, 0.056, 0.125),
    },
];

const fn opaque(rgb: u32) -> Colour {
    (rgb << 8 | 0xff).to_be_bytes()
}
