//! The choice of upgrades. The night stands still while it is open, and any player may choose.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{card::Card, cues};
use crate::sim::{Buttons, Command, Cue};

pub const CARDS: usize = 3;
/// A key that was pressed for the game's sake chooses nothing.
const DEAF_TICKS: u32 = 24;

pub type Hand = ArrayVec<Card, CARDS>;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Offer {
    pub cards: Hand,
    /// The place after the last card is the reroll's.
    pub marked: u8,
    pub age: u32,
    /// Ticks since anyone moved the mark.
    pub idle_ticks: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reroll {
    NotInTheRules,
    /// They are used up, or there is no other card to deal.
    Unavailable,
    Available,
}

pub enum Answer {
    Waiting(Option<Cue>),
    Chosen(Card),
    Rerolled,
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

/// What a click on the reroll sends.
pub fn rerolling() -> Command {
    Command::keys([0, 1], outright())
}

/// Back or forth along the cards, which lie in a row or, on an upright screen, a column.
fn lean(command: Command) -> i8 {
    let [x, y] = command.movement.map(|tilt| tilt / 64);
    if x != 0 { x.signum() } else { y.signum() }
}

impl Offer {
    pub fn of(cards: Hand) -> Option<Self> {
        (!cards.is_empty()).then(|| Self {
            marked: (cards.len() / 2) as u8,
            cards,
            age: 0,
            idle_ticks: 0,
        })
    }

    /// `None` while the mark is on the reroll.
    pub fn marked_card(&self) -> Option<Card> {
        self.cards.get(usize::from(self.marked)).copied()
    }

    /// `inputs` has each player's command of the last tick and of this one.
    pub fn step(
        &mut self,
        inputs: impl Iterator<Item = [Command; 2]>,
        patience_ticks: u32,
        reroll: Reroll,
    ) -> Answer {
        self.age += 1;
        self.idle_ticks += 1;
        let (last_card, mut cue) = (self.cards.len() as u8 - 1, None);
        let last_place = last_card + u8::from(reroll == Reroll::Available);
        for [before, now] in inputs.filter(|_| self.age > DEAF_TICKS) {
            match reroll {
                Reroll::Available if now == rerolling() => return Answer::Rerolled,
                // Online, a click can arrive after a friend has used the last one.
                Reroll::Unavailable if now == rerolling() => continue,
                _ => {}
            }
            if now.buttons == outright() {
                return Answer::Chosen(
                    self.cards[usize::from(((lean(now) + 1) as u8).min(last_card))],
                );
            }
            if lean(now) != lean(before) && lean(now) != 0 {
                self.marked = self.marked.saturating_add_signed(lean(now)).min(last_place);
                (self.idle_ticks, cue) = (0, Some(cues::MOVE_CHOICE));
            }
            if now.buttons.has(Buttons::ACTION) && !before.buttons.has(Buttons::ACTION) {
                if self.marked > last_card {
                    return Answer::Rerolled;
                }
                self.idle_ticks = patience_ticks;
            }
        }
        match self.marked_card() {
            _ if self.idle_ticks < patience_ticks => Answer::Waiting(cue),
            Some(card) => Answer::Chosen(card),
            // Waiting never spends a reroll.
            None => {
                (self.marked, self.idle_ticks) = ((self.cards.len() / 2) as u8, 0);
                Answer::Waiting(Some(cues::MOVE_CHOICE))
            }
        }
    }
}
