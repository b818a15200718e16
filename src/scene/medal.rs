//! The five medals, and their pictures.

use glam::Vec2;

use super::{Overlay, Size, art::mode_flipbooks, palette};

/// The lowest first.
pub const MEDALS: [&str; 5] = ["Bronze", "Silver", "Gold", "Platinum", "Diamond"];

mode_flipbooks!("medals": large small empty);

impl Overlay<'_> {
    pub fn medal(&mut self, medal: usize, centre: Vec2, size: Size) {
        let book = match size {
            Size::Small => BOOKS.small,
            Size::Large => BOOKS.large,
        };
        self.icon(book.nth(medal as u32), centre, palette::WHITE);
    }

    /// A large medal if it `is_won`, and otherwise the place where it will hang.
    pub fn medal_or_place(&mut self, medal: usize, centre: Vec2, is_won: bool) {
        let book = if is_won { BOOKS.large } else { BOOKS.empty };
        self.icon(book.nth(medal as u32), centre, palette::WHITE);
    }
}
