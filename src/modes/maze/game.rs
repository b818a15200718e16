//! The state of a game of maze, and its tick.

use std::sync::Arc;

use anyhow::{Context, Result};
use glam::Vec2;
use serde::Serialize;

use super::{
    board::{Board, GHOSTS, MOST_DIFFICULTY, Treat},
    cues, generator,
    ghost::{Doing, Ghost},
    grid::Grid,
    hunt::Hunt,
    mario::{Mario, ways_of},
    rules::{Pace, Rules},
    search::Search,
};
use crate::{
    modes::{Outcome, Setup},
    sim::{Beam, Buttons, Command, Cue, Random, Scratch, Torch, ticks},
};

pub const READY_TICKS: u32 = 100;
pub const CAUGHT_TICKS: u32 = 80;
pub const CLEARED_TICKS: u32 = 110;
/// Two and a half blinks a second, under the three that can harm. Each has a tick of a clock.
const BLINK_TICKS: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Phase {
    Ready,
    Playing,
    Caught,
    Cleared,
}

/// The points for a ghost, which float up from where it was.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Prize {
    pub points: u64,
    pub pos: Vec2,
    pub won_at: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Maze {
    pub rules: Arc<Rules>,
    pub seed: u64,
    pub ticks: u32,
    pub outcome: Outcome,
    pub score: u64,
    pub lives: u32,
    pub boards_cleared: u32,
    pub ghosts_eaten: u32,
    pub phase: Phase,
    pub phase_ticks: u32,
    pub board: Arc<Board>,
    pub pace: Pace,
    pub treats: Vec<Option<Treat>>,
    pub treats_left: u32,
    pub treats_at_first: u32,
    pub mario: Mario,
    pub torch: Torch,
    pub beam: Option<Beam>,
    pub ghosts: [Ghost; GHOSTS],
    /// Ticks of fright left.
    pub fright: u32,
    /// For how long the maze has been flooded with light, over one pellet or several.
    pub since_flood: u32,
    /// By the ghost that paid it.
    pub prizes: [Option<Prize>; GHOSTS],
    /// Ghosts eaten on the latest pellet.
    streak: u32,
    random: Random,
    /// Boards have their own stream, so that a seed gives the same ones however it is played.
    board_random: Random,
    /// The boards that come before the generated ones.
    #[serde(skip)]
    pub given: Vec<Arc<Board>>,
    #[serde(skip)]
    pub first_level: Option<usize>,
    #[serde(skip)]
    search: Search,
}

impl Maze {
    pub fn new(setup: &Setup) -> Result<Self> {
        let rules: Rules = setup.typed_rules()?;
        let boards = setup.levels.iter().cloned().map(Board::new);
        let given: Vec<_> = boards
            .map(|board| board.map(Arc::new))
            .collect::<Result<_, _>>()?;
        let board = given.first().context("there is no board to play")?.clone();
        let mut game = Self {
            seed: setup.seed,
            ticks: 0,
            outcome: Outcome::Playing,
            score: 0,
            lives: rules.mario.lives,
            boards_cleared: 0,
            ghosts_eaten: 0,
            phase: Phase::Ready,
            phase_ticks: 0,
            pace: rules.pace(board.difficulty),
            treats: Vec::new(),
            treats_left: 0,
            treats_at_first: 0,
            mario: Mario::at(board.start),
            torch: Torch::FULL,
            beam: None,
            ghosts: Ghost::all_at_home(&board, &rules.ghosts),
            fright: 0,
            since_flood: 0,
            prizes: [None; GHOSTS],
            streak: 0,
            random: Random::new(setup.seed),
            board_random: Random::new(!setup.seed),
            given,
            first_level: setup.first_level,
            search: Search::default(),
            rules: Arc::new(rules),
            board,
        };
        game.lay_treats();
        Ok(game)
    }

    pub fn grid(&self) -> &Grid {
        &self.board.grid
    }

    pub fn mario_pos(&self) -> Vec2 {
        self.mario.mover.pos(self.grid())
    }

    /// Counted from 1. A board that has just been cleared is still the one on show.
    pub fn board_number(&self) -> u32 {
        self.boards_cleared + u32::from(self.phase != Phase::Cleared)
    }

    pub fn is_lit(&self, ghost: &Ghost) -> bool {
        let pos = ghost.mover.pos(self.grid());
        self.beam
            .is_some_and(|beam| beam.reaches(pos, &self.board.walls))
    }

    pub fn is_fright_fading(&self) -> bool {
        (1..=ticks(self.rules.fright.blinks_for_s)).contains(&self.fright)
    }

    /// A scared ghost blinks back to its own colours before the fright ends.
    pub fn looks_scared(&self, ghost: &Ghost) -> bool {
        let is_blinking = self.is_fright_fading() && self.fright % BLINK_TICKS >= BLINK_TICKS / 2;
        ghost.is_scared && !is_blinking
    }

    pub fn tick(&mut self, command: Command, scratch: &mut Scratch) {
        if self.outcome != Outcome::Playing {
            return;
        }
        self.ticks += 1;
        self.phase_ticks += 1;
        match self.phase {
            Phase::Ready => self.get_ready(command, scratch),
            Phase::Playing => self.play(command, scratch),
            Phase::Caught if self.phase_ticks >= CAUGHT_TICKS => self.take_places(),
            Phase::Cleared if self.phase_ticks >= CLEARED_TICKS => self.next_board(),
            Phase::Caught | Phase::Cleared => {}
        }
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.phase_ticks) = (phase, 0);
        self.beam = None;
    }

    /// The game's first pause ends at the first press. Later ones run their time, since a key
    /// may still be held from before.
    fn get_ready(&mut self, command: Command, scratch: &mut Scratch) {
        if self.phase_ticks == 1 {
            scratch.cue(cues::READY, self.mario_pos());
        }
        self.mario.listen(command, &self.board.grid);
        let is_eager = ways_of(command).count() > 0 || command.buttons.has(Buttons::LIGHT);
        if self.phase_ticks >= READY_TICKS || (is_eager && self.phase_ticks == self.ticks) {
            self.enter(Phase::Playing);
            self.play(command, scratch);
        }
    }

    fn play(&mut self, command: Command, scratch: &mut Scratch) {
        let grid = &self.board.grid;
        self.mario.listen(command, grid);
        self.mario.run(grid, self.pace.mario, &self.rules.mario);
        self.wear_fright(scratch);
        self.eat(scratch);
        self.shine(command, scratch);
        self.move_ghosts(scratch);
        let is_caught = self.meet_ghosts(scratch);

        let goal = u64::from(self.rules.goal.points);
        if self.treats_left == 0 {
            self.clear_board(scratch);
        } else if goal > 0 && self.score >= goal {
            self.outcome = Outcome::Won;
            scratch.cue(cues::CLEARED, self.mario_pos());
        } else if is_caught {
            self.lose_life(scratch);
        }
    }

    fn wear_fright(&mut self, scratch: &mut Scratch) {
        self.since_flood = if self.fright > 0 {
            self.since_flood + 1
        } else {
            0
        };
        self.fright = self.fright.saturating_sub(1);
        if self.is_fright_fading() && self.fright.is_multiple_of(BLINK_TICKS) {
            scratch.cue(cues::FRIGHT_FADING, self.mario_pos());
        }
        for ghost in &mut self.ghosts {
            ghost.is_scared &= self.fright > 0;
        }
    }

    fn eat(&mut self, scratch: &mut Scratch) {
        let index = self.grid().index(self.mario.mover.nearest(self.grid()));
        let Some(treat) = self.treats[index].take() else {
            return;
        };
        self.treats_left -= 1;
        let (points, cue) = match treat {
            Treat::Dot => {
                let note = self.treats_left as usize % cues::DOTS.len();
                (self.rules.points.dot, cues::DOTS[note])
            }
            Treat::Pellet => {
                (self.fright, self.streak) = (self.pace.fright_ticks, 0);
                for ghost in &mut self.ghosts {
                    ghost.is_scared = self.fright > 0 && ghost.doing != Doing::GoingHome;
                }
                (self.rules.points.pellet, cues::PELLET)
            }
        };
        self.score += u64::from(points);
        scratch.cue(cue, self.mario_pos());
    }

    fn shine(&mut self, command: Command, scratch: &mut Scratch) {
        let (pos, facing) = (self.mario_pos(), self.mario.facing.step().as_vec2());
        let wants_light = self.rules.mario.has_flashlight && command.buttons.has(Buttons::LIGHT);
        let battery = &self.rules.battery;
        let shines = self.torch.step(wants_light, battery, pos, scratch);
        self.beam = shines.then(|| Beam::new(pos, facing, &self.rules.flashlight));
    }

    fn move_ghosts(&mut self, scratch: &mut Scratch) {
        let lit = self.ghosts.map(|ghost| self.is_lit(&ghost));
        let rules = &self.rules.ghosts;
        let lull_ticks = ticks(rules.lull_s);
        let mut hunt = Hunt {
            board: &self.board,
            rules,
            pace: self.pace,
            mario: self.mario.mover,
            ghosts: self.ghosts,
            is_lull: self.phase_ticks % (lull_ticks + ticks(rules.hunt_s)) < lull_ticks,
            random: &mut self.random,
            search: &mut self.search,
        };
        for (ghost, is_lit) in self.ghosts.iter_mut().zip(lit) {
            if ghost.feel_light(is_lit, rules) {
                scratch.cue(Cue::Startled, ghost.mover.pos(&self.board.grid));
            }
            ghost.step(&mut hunt, scratch);
        }
    }

    /// Eats the scared ghosts that Mario touches, and says whether another has caught him.
    fn meet_ghosts(&mut self, scratch: &mut Scratch) -> bool {
        let mut is_caught = false;
        for (index, ghost) in self.ghosts.into_iter().enumerate() {
            let distance = ghost.mover.distance_px(&self.mario.mover, self.grid());
            if ghost.is_out() && distance < self.rules.ghosts.catch_px {
                // One that has only now moved into the beam is harmless already.
                is_caught |= ghost.is_dangerous() && !self.is_lit(&ghost);
                if ghost.is_scared {
                    self.eat_ghost(index, scratch);
                }
            }
        }
        is_caught
    }

    fn eat_ghost(&mut self, index: usize, scratch: &mut Scratch) {
        let Rules {
            points, battery, ..
        } = &*self.rules;
        let doublings = if points.ghosts_double { self.streak } else { 0 };
        let prize = Prize {
            points: u64::from(points.ghost) << doublings,
            pos: self.ghosts[index].mover.pos(self.grid()),
            won_at: self.ticks,
        };
        self.ghosts[index].be_eaten();
        self.prizes[index] = Some(prize);
        self.score += prize.points;
        self.streak += 1;
        self.ghosts_eaten += 1;
        let gain = battery.gain_per_banished_boo;
        self.torch.battery.gain(gain, battery);
        scratch.cue(cues::GHOST_EATEN, prize.pos);
    }

    fn lose_life(&mut self, scratch: &mut Scratch) {
        self.enter(Phase::Caught);
        self.lives -= 1;
        if self.lives == 0 {
            self.outcome = Outcome::Lost;
        }
        scratch.cue(Cue::Caught, self.mario_pos());
    }

    fn clear_board(&mut self, scratch: &mut Scratch) {
        self.enter(Phase::Cleared);
        self.boards_cleared += 1;
        let goal = &self.rules.goal;
        if self.first_level.is_none()
            || self.boards_cleared == goal.boards
            || (1..=self.score).contains(&goal.points.into())
        {
            self.outcome = Outcome::Won;
        }
        scratch.cue(cues::CLEARED, self.mario_pos());
    }

    fn next_board(&mut self) {
        let given = self.given.get(self.boards_cleared as usize).cloned();
        self.board = given.unwrap_or_else(|| {
            let difficulty = (self.board.difficulty + 1).min(MOST_DIFFICULTY);
            let level = generator::level(difficulty, &mut self.board_random);
            Arc::new(Board::new(Arc::new(level)).expect("a generated board is sound"))
        });
        self.pace = self.rules.pace(self.board.difficulty);
        self.lay_treats();
        self.take_places();
    }

    fn lay_treats(&mut self) {
        self.treats.clone_from(&self.board.treats);
        self.treats_at_first = self.treats.iter().flatten().count() as u32;
        self.treats_left = self.treats_at_first;
    }

    fn take_places(&mut self) {
        self.enter(Phase::Ready);
        self.mario = Mario::at(self.board.start);
        self.ghosts = Ghost::all_at_home(&self.board, &self.rules.ghosts);
        (self.torch, self.fright) = (Torch::FULL, 0);
    }
}
