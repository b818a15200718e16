//! Which keys and which pad each player has.
//!
//! Pads go to the players from the last one back, and a player's part of the keyboard depends only
//! on their number. So a pad that comes or goes in a game moves nobody else.

use super::device_state::DeviceState;
use crate::{files::KeySet, modes::ModeInfo};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    pub keys: Option<KeySet>,
    /// Places among the [`Pads`].
    pub pads: Vec<usize>,
    pub has_pointer: bool,
}

/// In the order plugged in. One that is unplugged leaves a gap for the next.
#[derive(Default)]
pub struct Pads(Vec<Option<(usize, DeviceState)>>);

impl Pads {
    /// The pad that the platform calls `id`, plugged in now if it is new.
    pub fn device(&mut self, id: usize) -> &mut DeviceState {
        let gap = self.0.iter().position(Option::is_none);
        let place = self.place_of(id).or(gap).unwrap_or_else(|| {
            self.0.push(None);
            self.0.len() - 1
        });
        &mut self.0[place].get_or_insert((id, DeviceState::default())).1
    }

    fn place_of(&self, id: usize) -> Option<usize> {
        let mut pads = self.0.iter();
        pads.position(|pad| pad.as_ref().is_some_and(|(known, _)| *known == id))
    }

    pub fn at(&self, place: usize) -> Option<&DeviceState> {
        self.0.get(place)?.as_ref().map(|(_, device)| device)
    }

    pub fn devices(&mut self) -> impl Iterator<Item = &mut DeviceState> {
        self.0.iter_mut().flatten().map(|(_, device)| device)
    }

    pub fn unplug(&mut self, id: usize) {
        if let Some(place) = self.place_of(id) {
            self.0[place] = None;
        }
    }

    pub fn close_gaps(&mut self) {
        self.0.retain(Option::is_some);
    }

    pub fn seats(&self, mode: &ModeInfo, players: usize) -> Vec<Seat> {
        if players == 1 || mode.controls.takes_turns {
            let everything = Seat {
                keys: Some(KeySet::Whole),
                pads: (0..self.0.len()).collect(),
                has_pointer: true,
            };
            return vec![everything; players];
        }
        let pad_of = |player| Some(players - 1 - player).filter(|&place| self.at(place).is_some());
        let is_keyboard_shared = (1..players).any(|player| pad_of(player).is_none());
        let seat = |player| Seat {
            keys: match is_keyboard_shared {
                true => Some(KeySet::Share(player)),
                false => (player == 0).then_some(KeySet::Whole),
            },
            pads: pad_of(player).into_iter().collect(),
            has_pointer: player == 0,
        };
        (0..players).map(seat).collect()
    }
}
