//! The choice of upgrades. The night stands still while it is open, and any player may choose.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{
    cues,
    upgrades::{Loadout, Upgrade},
};
use crate::sim::{Buttons, Command, Cue, Random};

pub const CARDS: usize = 3;
/// A key that was pressed for the game's sake chooses nothing.
const DEAF_TICKS: u32 = 24;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Offer {
    pub cards: ArrayVec<Upgrade, CARDS>,
    pub marked: u8,
    pub age: u32,
    /// Ticks since anyone moved the mark.
    pub idle_ticks: u32,
}

pub enum Answer {
    Waiting(Option<Cue>),
    Chosen(Upgrade),
}

/// Three buttons that no hand holds together say that the movement names a card outright.
fn outright() -> Buttons {
    Buttons::ACTION
        .with(Buttons::FIRE, true)
        .with(Buttons::LOCK, true)
}

/// What a click on a card sends.
pub fn choosing(card: usize) -> Command {
    Command::keys([card as i8 - 1, 0], outright())
}

/// Back or forth along the cards, which lie in a row or, on an upright screen, a column.
fn lean(command: Command) -> i8 {
    let [x, y] = command.movement.map(|tilt| tilt / 64);
    if x != 0 { x.signum() } else { y.signum() }
}

impl Offer {
    /// `None` once every upgrade is at its top rank.
    pub fn deal(loadout: &Loadout, random: &mut Random) -> Option<Self> {
        let mut deck: ArrayVec<Upgrade, { Upgrade::COUNT }> = Upgrade::all()
            .filter(|&card| loadout.rank(card) < card.top_rank())
            .collect();
        let count = deck.len().min(CARDS);
        let draw = |_| deck.swap_remove(random.below(deck.len() as u32) as usize);
        let cards = (0..count).map(draw).collect();
        (count > 0).then_some(Self {
            cards,
            marked: (count / 2) as u8,
            age: 0,
            idle_ticks: 0,
        })
    }

    /// `inputs` has each player's command of the last tick and of this one.
    pub fn step(
        &mut self,
        inputs: impl Iterator<Item = [Command; 2]>,
        patience_ticks: u32,
    ) -> Answer {
        self.age += 1;
        self.idle_ticks += 1;
        let (last_card, mut cue) = (self.cards.len() as u8 - 1, None);
        for [before, now] in inputs.filter(|_| self.age > DEAF_TICKS) {
            if now.buttons == outright() {
                return Answer::Chosen(
                    self.cards[usize::from(((lean(now) + 1) as u8).min(last_card))],
                );
            }
            if lean(now) != lean(before) && lean(now) != 0 {
                self.marked = self.marked.saturating_add_signed(lean(now)).min(last_card);
                (self.idle_ticks, cue) = (0, Some(cues::MOVE_CHOICE));
            }
            if now.buttons.has(Buttons::ACTION) && !before.buttons.has(Buttons::ACTION) {
                self.idle_ticks = patience_ticks;
            }
        }
        match self.idle_ticks >= patience_ticks {
            true => Answer::Chosen(self.cards[usize::from(self.marked)]),
            false => Answer::Waiting(cue),
        }
    }
}
