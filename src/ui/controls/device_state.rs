//! What is held on one keyboard or one pad.

use glam::Vec2;

use crate::files::Key;

#[derive(Default)]
pub struct DeviceState {
    /// In the order pressed.
    held: Vec<Key>,
    /// Pressed since the last tick. A tap that is over before the tick comes still counts, once.
    tapped: Vec<Key>,
    /// Held for some earlier purpose, and so of no account until they are pressed again.
    suppressed: Vec<Key>,
    sticks: [Vec2; 2],
    is_stick_suppressed: bool,
}

impl DeviceState {
    pub fn press(&mut self, key: Key) {
        self.release(key);
        self.held.push(key);
        self.tapped.retain(|&tapped| tapped != key);
        self.tapped.push(key);
    }

    pub fn release(&mut self, key: Key) {
        self.held.retain(|&held| held != key);
        self.suppressed.retain(|&suppressed| suppressed != key);
    }

    pub fn tilt(&mut self, left: Vec2, right: Vec2) {
        self.sticks = [left, right];
        self.is_stick_suppressed &= left != Vec2::ZERO;
    }

    /// The keys that count for this tick, the latest last, and whether each is newly pressed.
    pub fn keys(&self) -> impl Iterator<Item = (Key, bool)> {
        let held = self
            .held
            .iter()
            .filter(|key| !self.suppressed.contains(key));
        let held = held.map(|&key| (key, false));
        held.chain(self.tapped.iter().map(|&key| (key, true)))
    }

    pub fn left_stick(&self) -> Vec2 {
        match self.is_stick_suppressed {
            true => Vec2::ZERO,
            false => self.sticks[0],
        }
    }

    pub fn right_stick(&self) -> Vec2 {
        self.sticks[1]
    }

    pub fn forget_taps(&mut self) {
        self.tapped.clear();
    }

    /// The key that closed a menu must not go on to jump, putt or answer.
    pub fn leave_menu(&mut self) {
        let closes_menus =
            |key: &Key| matches!(key.name(), "Enter" | "Space" | "PadSouth" | "PadEast");
        self.suppressed
            .extend(self.tapped.drain(..).filter(closes_menus));
    }

    pub fn suppress_held(&mut self) {
        self.suppressed.clone_from(&self.held);
        self.is_stick_suppressed = self.sticks[0] != Vec2::ZERO;
        self.tapped.clear();
    }

    pub fn stop_suppressing(&mut self) {
        self.suppressed.clear();
        self.is_stick_suppressed = false;
    }
}
