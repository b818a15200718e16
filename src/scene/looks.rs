//! The looks that medals unlock. They change the picture, and never the game.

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
