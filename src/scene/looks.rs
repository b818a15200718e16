//! The looks that medals unlock. They change the picture, and never the game.

pub const TORCH_LOOKS: &[&str] = &["brass"];
pub const ROOM_LOOKS: &[&str] = &["parlour"];

/// A place in each of the lists, whose first is the usual look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Looks {
    pub torch: usize,
    pub room: usize,
}
