//! A match as bytes, for rooms. What comes back is checked, since stepping trusts the state.

use std::sync::Arc;

use glam::IVec2;

use super::{
    SEATS,
    cellar::{Tile, all_cells, is_inside, is_stone},
    game::{Blast, Contest, Phase},
    report,
    round::{MOST_BOMBS, Round},
    rules::MOST_BOMBS_EACH,
};
use crate::{
    modes::{Mode, Outcome, Shared, Summary},
    sim::Ambience,
};

/// No match counts this far, and counting on from it overflows nothing.
const LARGEST_COUNT: u32 = 1 << 30;

impl Blast {
    pub fn state(&self) -> (&Contest, &Round) {
        (&self.contest, &self.round)
    }
}

impl Shared for Blast {
    fn in_room(&self, are_bots: &[bool]) -> Box<dyn Mode> {
        Box::new(Self {
            are_people: std::array::from_fn(|seat| !are_bots[seat]),
            ..self.clone()
        })
    }

    fn snapshot(&self) -> Vec<u8> {
        postcard::to_stdvec(&(self.state(), self.are_people)).expect("a state is plain data")
    }

    fn restored(&self, snapshot: &[u8]) -> Option<Box<dyn Mode>> {
        let (contest, round, are_people) = postcard::from_bytes(snapshot).ok()?;
        let game = Self {
            rules: Arc::clone(&self.rules),
            contest,
            round,
            are_people,
        };
        (is_sound_contest(&game.contest) && is_sound_round(&game.round))
            .then(|| Box::new(game) as Box<dyn Mode>)
    }

    fn outcome_of(&self, player: usize) -> Outcome {
        let winner = match self.contest.phase {
            Phase::Over => self.champion(),
            _ if self.contest.rounds_finished == 0 => return Outcome::Playing,
            _ => self.contest.winner,
        };
        match winner == Some(player) {
            true => Outcome::Won,
            false => Outcome::Lost,
        }
    }

    fn rounds_finished(&self) -> u32 {
        self.contest.rounds_finished
    }

    fn ambience_of(&self, player: usize) -> Ambience {
        report::ambience(self, player)
    }

    fn summary_of(&self, player: usize) -> Summary {
        report::summary(self, Some(player))
    }
}

fn is_sound_contest(contest: &Contest) -> bool {
    let wins = contest.tallies.map(|tally| tally.wins);
    let counts = [contest.ticks, contest.phase_ticks, contest.rounds_finished];
    (1..=SEATS).contains(&contest.people)
        && contest.winner.is_none_or(|seat| seat < SEATS)
        && counts.iter().chain(&wins).all(|&it| it < LARGEST_COUNT)
}

fn is_sound_round(round: &Round) -> bool {
    let is_placed = |cell: IVec2, owner: u8| !is_stone(cell) && usize::from(owner) < SEATS;
    let (bombs, flames) = (&round.bombs, &round.flames);
    round.ticks.max(round.boos.come_at) < LARGEST_COUNT
        && round.boos.are_sound()
        && all_cells().all(|cell| is_stone(cell) == (round.cellar[cell] == Tile::Stone))
        && round
            .players
            .iter()
            .all(|player| player.body.is_sound() && usize::from(player.bombs) <= MOST_BOMBS_EACH)
        && bombs.len() <= MOST_BOMBS
        && bombs.iter().all(|bomb| is_placed(bomb.cell, bomb.owner))
        && flames.iter().all(|flame| {
            is_placed(flame.cross.centre, flame.owner) && flame.cross.cells().all(is_inside)
        })
}
