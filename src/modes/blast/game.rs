//! A match: round after round, until someone has won enough of them.

use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{
    SEATS,
    cellar::MIDDLE_PX,
    cues,
    player::Player,
    round::{Context, Round, Tally},
    rules::Rules,
};
use crate::{
    modes::{Outcome, Setup},
    sim::{Command, Random, Scratch, ticks},
};

/// The countdown has this many beats, however long it lasts.
const BEATS: u32 = 3;

#[derive(Clone)]
pub struct Blast {
    pub rules: Arc<Rules>,
    pub contest: Contest,
    pub round: Round,
    /// By seat. Only a room makes it differ from what [`Contest::people`] says.
    pub are_people: [bool; SEATS],
}

/// What lasts from round to round.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Contest {
    pub seed: u64,
    /// They have the first seats, and bots have the rest.
    pub people: usize,
    pub ticks: u32,
    pub phase: Phase,
    pub phase_ticks: u32,
    pub rounds_finished: u32,
    /// Of the latest round that has ended. `None` after a draw.
    pub winner: Option<usize>,
    pub tallies: [Tally; SEATS],
    random: Random,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Countdown,
    Playing,
    /// The round's winner is on show.
    Result,
    Over,
}

impl Blast {
    pub fn new(setup: &Setup) -> Result<Self> {
        let rules: Rules = setup.typed_rules()?;
        let mut random = Random::new(setup.seed);
        Ok(Self {
            round: Round::new(&rules, &mut random),
            contest: Contest {
                seed: setup.seed,
                people: setup.players,
                ticks: 0,
                phase: Phase::Countdown,
                phase_ticks: 0,
                rounds_finished: 0,
                winner: None,
                tallies: [Tally::default(); SEATS],
                random,
            },
            are_people: std::array::from_fn(|seat| seat < setup.players),
            rules: Arc::new(rules),
        })
    }

    pub fn tick(&mut self, commands: &[Command], scratch: &mut Scratch) {
        match self.contest.phase {
            Phase::Countdown => self.count_down(scratch),
            Phase::Playing => self.play(commands, scratch),
            Phase::Result => self.show_result(scratch),
            Phase::Over => return,
        }
        self.contest.ticks += 1;
    }

    fn enter(&mut self, phase: Phase) {
        (self.contest.phase, self.contest.phase_ticks) = (phase, 0);
    }

    /// The number that the countdown shows, from 3 down to 1.
    pub fn count(&self) -> u32 {
        let length = ticks(self.rules.contest.countdown_s).max(1);
        BEATS - self.contest.phase_ticks.min(length - 1) * BEATS / length
    }

    fn count_down(&mut self, scratch: &mut Scratch) {
        let before = self.count();
        self.contest.phase_ticks += 1;
        if self.contest.phase_ticks >= ticks(self.rules.contest.countdown_s) {
            scratch.cue(cues::GO, MIDDLE_PX);
            self.enter(Phase::Playing);
        } else if self.contest.phase_ticks == 1 || self.count() != before {
            scratch.cue(cues::COUNT, MIDDLE_PX);
        }
    }

    fn play(&mut self, commands: &[Command], scratch: &mut Scratch) {
        self.contest.phase_ticks += 1;
        let mut context = Context {
            rules: &self.rules,
            are_people: self.are_people,
            tallies: &mut self.contest.tallies,
            scratch,
        };
        self.round.tick(commands, &mut context);
        if self.round.standing().count() <= 1 {
            self.finish_round(scratch);
        }
    }

    fn finish_round(&mut self, scratch: &mut Scratch) {
        let winner = self.round.standing().next().map(|(seat, _)| seat);
        self.contest.winner = winner;
        self.contest.rounds_finished += 1;
        if let Some(seat) = winner {
            let (tally, points) = (&mut self.contest.tallies[seat], &self.rules.points);
            tally.wins += 1;
            tally.earn(points.round + points.life_left * u32::from(self.round.players[seat].lives));
        }
        let champion = self.champion();
        if let Some(seat) = champion {
            self.contest.tallies[seat].earn(self.rules.points.contest);
        }
        let pos = winner.map_or(MIDDLE_PX, |seat| self.round.players[seat].body.pos());
        let cue = match (self.is_a_person(champion), self.is_a_person(winner)) {
            (true, _) => cues::CONTEST_WON,
            (_, true) => cues::ROUND_WON,
            _ => cues::ROUND_LOST,
        };
        scratch.cue(cue, pos);
        self.round.bombs.clear();
        self.round.players.iter_mut().for_each(Player::stand_still);
        self.enter(Phase::Result);
    }

    fn show_result(&mut self, scratch: &mut Scratch) {
        self.contest.phase_ticks += 1;
        self.round.settle(scratch);
        if self.contest.phase_ticks < ticks(self.rules.contest.result_s) {
            return;
        }
        if self.is_decided() {
            self.enter(Phase::Over);
        } else {
            self.round = Round::new(&self.rules, &mut self.contest.random);
            self.enter(Phase::Countdown);
        }
    }

    fn is_a_person(&self, seat: Option<usize>) -> bool {
        seat.is_some_and(|seat| self.are_people[seat])
    }

    fn most_wins(&self) -> u32 {
        let wins = self.contest.tallies.iter().map(|tally| tally.wins);
        wins.max().unwrap_or(0)
    }

    /// Whether the last round has been played.
    pub fn is_decided(&self) -> bool {
        self.most_wins() >= self.rules.contest.wins_needed
            || self.contest.rounds_finished >= self.rules.contest.most_rounds
    }

    /// Who has won the match. `None` until it is decided, and if it is drawn.
    pub fn champion(&self) -> Option<usize> {
        let most = self.most_wins();
        let mut leaders = (0..SEATS).filter(|&seat| self.contest.tallies[seat].wins == most);
        let leader = leaders.next();
        leader.filter(|_| self.is_decided() && leaders.next().is_none())
    }

    /// For the people together, who lose only where there are bots to lose to.
    pub fn outcome(&self) -> Outcome {
        match self.contest.phase {
            Phase::Over if self.contest.people == SEATS => Outcome::Won,
            Phase::Over if self.is_a_person(self.champion()) => Outcome::Won,
            Phase::Over => Outcome::Lost,
            _ => Outcome::Playing,
        }
    }

    /// Counted from 1.
    pub fn round_number(&self) -> u32 {
        let is_unfinished = matches!(self.contest.phase, Phase::Countdown | Phase::Playing);
        self.contest.rounds_finished + u32::from(is_unfinished)
    }

    /// The tally of the person with the most points.
    pub fn best_tally(&self) -> Tally {
        let people = self.contest.tallies.iter().take(self.contest.people);
        let best = people.max_by_key(|tally| tally.points);
        best.copied().unwrap_or_default()
    }

    /// For the ears and the iris: the first person who is standing, and at the end the winner.
    pub fn focus(&self) -> usize {
        let first = self.round.standing().next().map(|(seat, _)| seat);
        let counts = self.is_a_person(first) || self.contest.phase == Phase::Over;
        first.filter(|_| counts).unwrap_or(0)
    }
}
