//! Putt: minigolf in the graveyard, with a hungry ghost for a hole.

mod bot;
mod cues;
mod guide;
mod hole;
mod hud;
mod lines;
mod physics;
mod players;
mod putter;
mod report;
mod rules;
mod scene;
#[cfg(test)]
mod tests;
mod turn;

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail};
use glam::{IVec2, Vec2};
use serde::Serialize;

use self::{
    hole::Hole,
    lines::Voice,
    physics::UNDERGROUND_TICKS,
    players::{Entry, Player, next_up},
    rules::Rules,
    turn::{Phase, Setting, Turn},
};
use super::{
    BooReport, Control, ControlScheme, LevelInfo, MapView, Mind, Mode, ModeInfo, Outcome,
    PlayerReport, Pointing, Report, Sequence, Setup, Status, Steering, Summary, state_hash,
};
use crate::{
    scene::{Rect, Scene, Viewport},
    sim::{Ambience, Buttons, Command, Level, Scratch, Walls},
};

pub const INFO: ModeInfo = ModeInfo {
    name: "putt",
    goal: "Putt a sweet to the hungry ghost within par.",
    behaviour_version: 1,
    max_players: 4,
    seats: 1,
    max_boos: 0,
    controls: ControlScheme {
        labels: &[
            (Control::LeftAndRight, "Aim"),
            (Control::Action, "Putt"),
            (Control::Drag, "Stroke"),
        ],
        steering: Steering::LeftAndRight,
        pointing: Pointing::Catapult,
        touch_buttons: &[],
        space_acts: true,
        takes_turns: true,
    },
    scores_time: false,
    base_rules: rules::NORMAL,
    presets: rules::PRESETS,
    default_preset: "normal",
    presets_unlock: false,
    limits: &[rules::LIMITS],
    levels: Some(LevelInfo {
        noun: "hole",
        sequence: Sequence::FromReached,
        tile_px: hole::TILE_PX,
        check: |level| Hole::read(level).map(drop),
    }),
    start: |setup| Ok(Box::new(Putt::new(setup)?)),
};

const MOST_HOLES: usize = 64;
/// A press that was meant for the hole does not turn the page.
const SCORECARD_DEAF_TICKS: u32 = 20;
/// On a small screen the camera looks this far along the aim.
const LOOK_AHEAD_PX: f32 = 130.0;
const CAMERA_EASE: f32 = 0.08;

/// A hole, with the level that it came from and its picture, which is painted when first shown.
struct Venue {
    level: Arc<Level>,
    hole: Hole,
    shade: Walls,
    backdrop: OnceLock<scene::Backdrop>,
}

#[derive(Clone, Serialize)]
pub struct Putt {
    rules: Arc<Rules>,
    #[serde(skip)]
    course: Arc<[Venue]>,
    seed: u64,
    first_level: u32,
    ticks: u32,
    outcome: Outcome,
    /// Places in `course` and in `players`.
    hole: u8,
    player: u8,
    players: Vec<Player>,
    turn: Turn,
    voice: Voice,
    /// For how long the scorecard has been up.
    scorecard_ticks: Option<u32>,
    was_action_held: bool,
    /// What the camera looks at, at the tick before the latest and at the latest.
    focus: [Vec2; 2],
}

impl Putt {
    fn new(setup: &Setup) -> Result<Self> {
        if !(1..=MOST_HOLES).contains(&setup.levels.len()) {
            bail!("a round has 1 to {MOST_HOLES} holes");
        }
        let rules: Rules = setup.typed_rules()?;
        let venue = |level: &Arc<Level>| {
            let hole = Hole::read(level).with_context(|| level.name.to_string())?;
            Ok(Venue {
                shade: Walls::new(hole.shade(), level.size_px()),
                hole,
                level: Arc::clone(level),
                backdrop: OnceLock::new(),
            })
        };
        let course: Arc<[Venue]> = setup.levels.iter().map(venue).collect::<Result<_>>()?;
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

    fn venue(&self) -> &Venue {
        &self.course[usize::from(self.hole)]
    }

    fn hole(&self) -> &Hole {
        &self.venue().hole
    }

    fn player(&self) -> &Player {
        &self.players[usize::from(self.player)]
    }

    fn tee_off(&mut self, player: usize, is_repeat: bool) {
        let hole = &self.course[usize::from(self.hole)].hole;
        (self.player, self.turn) = (player as u8, Turn::new(hole, is_repeat));
        self.turn.greet(hole, &mut self.voice);
        self.focus = [self.wanted_focus(); 2];
    }

    fn play(&mut self, command: Command, is_pressed: bool, scratch: &mut Scratch) {
        let mut setting = Setting {
            hole: &self.course[usize::from(self.hole)].hole,
            rules: &self.rules,
            voice: &mut self.voice,
            scratch,
        };
        let is_over = self.turn.step(command, is_pressed, &mut setting);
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
        let (rules, player) = (
            &self.rules.round,
            &mut self.players[usize::from(self.player)],
        );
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
    fn ball_in_sight(&self) -> Vec2 {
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

    /// A map that is smaller than the picture stands in its middle.
    fn camera_on(&self, focus: Vec2, viewport: &Viewport) -> IVec2 {
        let field = self.venue().level.size_px();
        let spare = (viewport.picture.as_ivec2() - field.as_ivec2()).max(IVec2::ZERO);
        viewport.camera(focus, field) - spare / 2
    }
}

impl Mode for Putt {
    fn step(&mut self, commands: &[Command], scratch: &mut Scratch) {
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

    fn scene<'a>(&'a self, scene: &mut Scene<'a>) {
        let focus = self.focus[0].lerp(self.focus[1], scene.moment.blend);
        scene.camera = self.camera_on(focus, &scene.viewport);
        scene::draw(self, scene);
        if scene.moment.hud {
            hud::draw(self, scene);
        }
    }

    fn camera(&self, _seat: usize, viewport: &Viewport) -> IVec2 {
        self.camera_on(self.focus[1], viewport)
    }

    fn answers(&self, bounds: Rect) -> Vec<(Rect, Command)> {
        let go_on = (bounds, Command::keys([0, 0], Buttons::ACTION));
        self.scorecard_ticks.map(|_| go_on).into_iter().collect()
    }

    fn bot(&self, player: usize, mind: &mut Mind) -> Command {
        match player == usize::from(self.player) {
            true => bot::decide(self, mind),
            false => Command::default(),
        }
    }

    fn player(&self, seat: usize) -> Option<PlayerReport> {
        report::player(self, seat)
    }

    fn leading_seat(&self) -> usize {
        self.player.into()
    }

    fn boos(&self) -> Vec<BooReport> {
        report::boos(self)
    }

    fn map(&self) -> Option<MapView> {
        Some(report::map(self))
    }

    fn status(&self) -> Status {
        // Whoever stops at the scorecard has reached the next hole.
        let reached = usize::from(self.hole) + usize::from(self.scorecard_ticks.is_some());
        Status {
            ticks: self.ticks,
            outcome: self.outcome,
            score: self.players.iter().map(Player::score).max().unwrap_or(0),
            boos: 1,
            level: self.first_level as usize + reached,
        }
    }

    fn summary(&self) -> Summary {
        report::summary(self)
    }

    fn ambience(&self) -> Ambience {
        let hole = self.hole();
        let allowed = hole.script.most_strokes(&self.rules.round);
        let is_last_chance = self.turn.phase == Phase::Aiming
            && self.rules.round.failure_costs_life
            && allowed == Some(self.turn.strokes + 1);
        let is_hungry = self.turn.phase != Phase::Gulping;
        let hunger = if is_hungry { self.turn.hunger(hole) } else { 0 };
        Ambience {
            listener: self.turn.mario.pos,
            light_on: false,
            battery: 1.0,
            nearness: if is_last_chance { 0.3 } else { 0.0 },
            pressure: 0.25 + 0.25 * hunger as f32,
            music: Some(INFO.name),
        }
    }

    fn hash(&self) -> String {
        state_hash(self)
    }

    fn report(&self) -> Report {
        report::report(self)
    }
}
