//! The state of a round, and its tick: whose turn it is, on which hole. `turn.rs` plays the turn.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail};
use glam::Vec2;
use serde::Serialize;

use super::{
    backdrop::Backdrop,
    cues,
    hole::Hole,
    lines::Voice,
    physics::UNDERGROUND_TICKS,
    players::{Entry, Player, next_up},
    rules::Rules,
    turn::{Phase, Turn, TurnContext},
};
use crate::{
    modes::{Outcome, Setup},
    sim::{Buttons, Command, Level, Scratch, Walls},
};

const MOST_HOLES: usize = 64;
/// A press that was meant for the hole does not turn the page.
const SCORECARD_DEAF_TICKS: u32 = 20;
/// On a small screen the camera looks this far along the aim.
const LOOK_AHEAD_PX: f32 = 130.0;
const CAMERA_EASE: f32 = 0.08;

/// A hole, with the level that it came from and its picture, which is rasterised when first shown.
pub struct Stage {
    pub level: Arc<Level>,
    pub hole: Hole,
    pub walls: Walls,
    pub backdrop: OnceLock<Backdrop>,
}

#[derive(Clone, Serialize)]
pub struct Putt {
    pub rules: Arc<Rules>,
    #[serde(skip)]
    pub course: Arc<[Stage]>,
    pub seed: u64,
    pub first_level: u32,
    pub ticks: u32,
    pub outcome: Outcome,
    /// Places in `course` and in `players`.
    pub hole: u8,
    pub player: u8,
    pub players: Vec<Player>,
    pub turn: Turn,
    pub voice: Voice,
    /// For how long the scorecard has been up.
    pub scorecard_ticks: Option<u32>,
    pub was_action_held: bool,
    /// What the camera looks at, at the tick before the latest and at the latest.
    pub focus: [Vec2; 2],
}

impl Putt {
    pub fn new(setup: &Setup) -> Result<Self> {
        if !(1..=MOST_HOLES).contains(&setup.levels.len()) {
            bail!("a round has 1 to {MOST_HOLES} holes");
        }
        let rules: Rules = setup.typed_rules()?;
        let stage = |level: &Arc<Level>| {
            let hole = Hole::read(level).with_context(|| level.name.to_string())?;
            Ok(Stage {
                walls: Walls::new(hole.shadow_casters(), level.size_px()),
                hole,
                level: Arc::clone(level),
                backdrop: OnceLock::new(),
            })
        };
        let course: Arc<[Stage]> = setup.levels.iter().map(stage).collect::<Result<_>>()?;
        let player = Player {
            lives: rules.round.lives,
            card: Vec::new(),
        };
        let mut game = Self {
            rules: Arc::new(rules),
            seed: setup.seed,
            first_level: setup.first_level.unwrap_or(0).min(MOST_HOLES) as u32,
            ticks: 0,
            outcome: Outcome::Playing,
            hole: 0,
            player: 0,
            players: vec![player; setup.players],
            turn: Turn::new(&course[0].hole, false),
            voice: Voice::new(setup.seed),
            scorecard_ticks: None,
            was_action_held: false,
            focus: [Vec2::ZERO; 2],
            course,
        };
        game.tee_off(0, false);
        Ok(game)
    }

    pub fn tick(&mut self, commands: &[Command], scratch: &mut Scratch) {
        if self.outcome != Outcome::Playing {
            return;
        }
        self.ticks += 1;
        self.voice.ticks_left = self.voice.ticks_left.saturating_sub(1);
        // The first player's controls play every turn, so that one device serves the whole group.
        let own = commands.get(usize::from(self.player));
        let command = *own
            .filter(|&&own| own != Command::default())
            .unwrap_or(&commands[0]);
        let is_held = command.buttons.has(Buttons::ACTION);
        let is_pressed = !std::mem::replace(&mut self.was_action_held, is_held) && is_held;
        match self.scorecard_ticks {
            Some(SCORECARD_DEAF_TICKS..) if is_pressed => self.next_hole(scratch),
            Some(ticks) => self.scorecard_ticks = Some(ticks + 1),
            None => self.play(command, is_pressed, scratch),
        }
        let focus = self.focus[1];
        self.focus = [focus, focus.lerp(self.wanted_focus(), CAMERA_EASE)];
    }

    pub fn stage(&self) -> &Stage {
        &self.course[usize::from(self.hole)]
    }

    pub fn hole(&self) -> &Hole {
        &self.stage().hole
    }

    pub fn player(&self) -> &Player {
        &self.players[usize::from(self.player)]
    }

    fn tee_off(&mut self, player: usize, is_repeat: bool) {
        let hole = &self.course[usize::from(self.hole)].hole;
        (self.player, self.turn) = (player as u8, Turn::new(hole, is_repeat));
        self.turn.greet(hole, &mut self.voice);
        self.focus = [self.wanted_focus(); 2];
    }

    fn play(&mut self, command: Command, is_pressed: bool, scratch: &mut Scratch) {
        let mut context = TurnContext {
            hole: &self.course[usize::from(self.hole)].hole,
            rules: &self.rules,
            voice: &mut self.voice,
            scratch,
        };
        let is_over = self.turn.step(command, is_pressed, &mut context);
        if self.turn.phase_ticks == 0 {
            self.mark_card();
        }
        if is_over {
            self.end_turn(scratch);
        }
    }

    /// As soon as a turn's result is known, before the ghost has finished acting it out.
    fn mark_card(&mut self) {
        let (par, is_fed) = (self.hole().script.par, self.turn.is_complete(self.hole()));
        let has_failed = self.turn.phase == Phase::Raging;
        let rules = &self.rules.round;
        let player = &mut self.players[usize::from(self.player)];
        if has_failed && rules.failure_costs_life {
            player.lives -= 1;
        } else if has_failed || is_fed {
            player
                .card
                .push(Entry::new(self.turn.strokes, par, is_fed, rules));
        }
    }

    fn end_turn(&mut self, scratch: &mut Scratch) {
        let hole = usize::from(self.hole);
        if let Some(player) = next_up(&self.players, usize::from(self.player) + 1, hole) {
            self.tee_off(player, true);
        } else if self.players.iter().all(|player| player.lives == 0) {
            self.outcome = Outcome::Lost;
        } else if hole + 1 == self.course.len() {
            self.outcome = Outcome::Won;
        } else {
            self.scorecard_ticks = Some(0);
            scratch.cue(cues::PAGE, self.focus[1]);
        }
    }

    /// Whoever goes later has seen the hole played, so the players take it in turns to go first.
    fn next_hole(&mut self, scratch: &mut Scratch) {
        (self.hole, self.scorecard_ticks) = (self.hole + 1, None);
        let hole = usize::from(self.hole);
        self.tee_off(next_up(&self.players, hole, hole).unwrap_or(0), false);
        scratch.cue(cues::VOICES[0], self.hole().mouth);
    }

    /// Where the ball is to be seen: underground, that is on its way between two graves.
    pub fn ball_in_sight(&self) -> Vec2 {
        let green = &self.turn.green;
        green.tunnel.map_or(green.ball.pos, |tunnel| {
            let done = tunnel.ticks as f32 / UNDERGROUND_TICKS as f32;
            tunnel
                .entrance
                .lerp(green.ball.pos, done * done * (3.0 - 2.0 * done))
        })
    }

    fn wanted_focus(&self) -> Vec2 {
        match self.turn.phase {
            Phase::Aiming => self.ball_in_sight() + self.turn.putter.aim * LOOK_AHEAD_PX,
            Phase::Rolling => self.ball_in_sight() + self.turn.green.ball.velocity / CAMERA_EASE,
            Phase::Sinking => self.ball_in_sight(),
            Phase::Gulping | Phase::Raging => self.hole().mouth,
        }
    }
}
