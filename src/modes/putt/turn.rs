//! One player's go at one hole, from the tee until the ghost is fed or par is used up.

use glam::Vec2;
use serde::Serialize;

use super::{
    cues,
    hole::{Ending, Goal, Hole, Lesson, Material, first_touch},
    lines::{Topic, Voice},
    physics::{Ball, Fate, Green, Incident},
    putter::{Grip, Putter},
    rules::Rules,
};
use crate::sim::{Beam, Command, Scratch, Walker, compass_direction, compass_index};

pub const SINKING_TICKS: u32 = 45;
pub const GULPING_TICKS: u32 = 100;
pub const RAGING_TICKS: u32 = 120;
/// The fanfare waits until the sweet has gone down.
const CHEER_AT_TICK: u32 = 24;
const NEAR_MISS_PX: f32 = 42.0;
const WHACK_POWER: f32 = 0.45;
/// The meter clicks this many times on its way up.
const NOTCHES: f32 = 10.0;
/// Mario stands this far behind the ball.
const STANCE_PX: f32 = 32.0;
const TORCH_PX: f32 = 18.0;
const WALK_PX_PER_TICK: f32 = 3.0;
/// He also covers this share of what is left, so that nobody waits for him.
const HURRY: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Aiming,
    Rolling,
    Sinking,
    Gulping,
    Raging,
}

/// What a turn reads and what it reports to.
pub struct TurnContext<'a> {
    pub hole: &'a Hole,
    pub rules: &'a Rules,
    pub voice: &'a mut Voice,
    pub scratch: &'a mut Scratch,
}

#[derive(Clone, Debug, Serialize)]
pub struct Turn {
    pub green: Green,
    pub putter: Putter,
    pub mario: Walker,
    pub phase: Phase,
    pub phase_ticks: u32,
    pub strokes: u32,
    pub sweets: u32,
    pub lesson: u32,
    /// As it was just before the latest stroke.
    pub lie: Green,
    /// The bumper that this stroke hit last, and on which of its ticks.
    pub bumped: Option<(Vec2, u32)>,
    /// On which of its ticks this stroke skipped over the mouth.
    pub skipped_at: Option<u32>,
    /// The hole's own lines have been heard once, so the ghost finds others.
    is_repeat: bool,
}

impl Turn {
    pub fn new(hole: &Hole, is_repeat: bool) -> Self {
        let green = Green::new(hole);
        let mut turn = Self {
            green,
            putter: Putter::new(first_aim(hole, hole.tee)),
            mario: Walker::at(hole.tee),
            phase: Phase::Aiming,
            phase_ticks: 0,
            strokes: 0,
            sweets: 0,
            lesson: 0,
            lie: green,
            bumped: None,
            skipped_at: None,
            is_repeat,
        };
        (turn.mario.pos, turn.mario.facing) = (turn.stance(), turn.putter.aim);
        turn
    }

    pub fn greet(&self, hole: &Hole, voice: &mut Voice) {
        let greeting = hole.script.greeting.as_ref().filter(|_| !self.is_repeat);
        voice.say(Topic::Greeting, greeting);
    }

    /// Says whether the turn is over.
    pub fn step(&mut self, command: Command, is_pressed: bool, on: &mut TurnContext) -> bool {
        self.phase_ticks += 1;
        if self.phase != Phase::Rolling {
            self.green.wait(on.hole);
        }
        match (self.phase, self.phase_ticks) {
            (Phase::Aiming, _) => self.aim(command, is_pressed, on),
            (Phase::Rolling, _) => self.roll(on),
            (Phase::Sinking, SINKING_TICKS) => {
                self.green.put_back(&self.lie);
                self.follow_miss(Some(Topic::Splash), on);
            }
            (Phase::Gulping, CHEER_AT_TICK) if self.is_complete(on.hole) => {
                let cue = if self.is_ace(on.hole) {
                    cues::ACE
                } else {
                    cues::CHEER
                };
                on.scratch.cue(cue, on.hole.mouth);
            }
            (Phase::Gulping, GULPING_TICKS) if !self.is_complete(on.hole) => {
                self.green.ball = Ball::at(on.hole.tee);
                self.go_on(on);
            }
            (Phase::Gulping, GULPING_TICKS) | (Phase::Raging, RAGING_TICKS) => return true,
            _ => {}
        }
        self.walk(on.scratch);
        false
    }

    /// From 0 to 3, which it has reached by the time that par's last stroke is lined up.
    pub fn hunger(&self, hole: &Hole) -> usize {
        let is_lining_up = self.phase == Phase::Aiming && self.strokes > 0;
        let of_par = |par| match is_lining_up && self.strokes + 1 == par {
            true => 3,
            false => (3 * self.strokes).div_ceil(par).min(3),
        };
        hole.script.par.map_or(0, of_par) as usize
    }

    /// A lesson asks for something, so it shows only while the player can act.
    pub fn lesson_on_show<'a>(&self, hole: &'a Hole) -> Option<&'a Lesson> {
        let lesson = hole.script.lessons.get(self.lesson as usize);
        lesson.filter(|_| self.phase == Phase::Aiming)
    }

    /// From 0 on the tee to 1 once the hole's ending is reached.
    pub fn progress(&self, hole: &Hole) -> f32 {
        match hole.script.ending {
            Ending::Sweets(sweets) => self.sweets as f32 / sweets as f32,
            Ending::Strokes(strokes) => (self.strokes as f32 / strokes as f32).min(1.0),
        }
    }

    /// The meter is running, or a pointer is dragging.
    pub fn is_mid_stroke(&self) -> bool {
        self.phase == Phase::Aiming && self.putter.grip != Grip::Loose
    }

    pub fn is_complete(&self, hole: &Hole) -> bool {
        self.phase == Phase::Gulping && self.progress(hole) >= 1.0
    }

    /// Where the ball that Mario is playing was, or is about to be, struck.
    pub fn address(&self) -> Vec2 {
        match self.phase {
            Phase::Aiming => self.green.ball.pos,
            _ => self.lie.ball.pos,
        }
    }

    pub fn stance(&self) -> Vec2 {
        self.address() - self.putter.aim * STANCE_PX - Vec2::Y * 6.0
    }

    /// It points along the putter, from as near to Mario's torch as the walls allow.
    pub fn beam(&self, hole: &Hole, rules: &Rules) -> Beam {
        let (ball, aim) = (self.address(), self.putter.aim);
        let behind = first_touch(&hole.rails, ball, -aim, TORCH_PX);
        let apex = ball - aim * behind.map_or(TORCH_PX, |(_, room)| room);
        Beam::new(
            apex + self.mario.pos - self.stance(),
            aim,
            &rules.flashlight,
        )
    }

    fn is_ace(&self, hole: &Hole) -> bool {
        self.strokes == 1 && hole.script.par.is_some()
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.phase_ticks) = (phase, 0);
    }

    fn aim(&mut self, command: Command, is_pressed: bool, on: &mut TurnContext) {
        let notch = |putter: &Putter| (putter.power * NOTCHES).ceil();
        let (before, ball) = (notch(&self.putter), self.green.ball.pos);
        let strikes = self.putter.step(command, is_pressed, &on.rules.putter);
        let Putter { aim, power, .. } = self.putter;
        if strikes {
            (self.lie, self.bumped, self.skipped_at) = (self.green, None, None);
            self.green.strike(aim, power, on.rules);
            self.strokes += 1;
            self.enter(Phase::Rolling);
            let cue = if power < WHACK_POWER {
                cues::TAP
            } else {
                cues::WHACK
            };
            return on.scratch.cue(cue, ball);
        }
        if notch(&self.putter) != before {
            on.scratch.cue(cues::NOTCH, ball);
        }
        if let Some(lesson) = on.hole.script.lessons.get(self.lesson as usize) {
            let points_at = |(centre, radius): (Vec2, f32)| {
                aim.dot(centre - ball) > 0.0 && aim.perp_dot(centre - ball).abs() < radius
            };
            let is_learnt = match lesson.until {
                Goal::Aim => !self.putter.is_turning() && lesson.ring.is_some_and(points_at),
                Goal::Power => self.putter.grip != Grip::Loose,
                Goal::Stroke | Goal::Sweet => false,
            };
            if is_learnt {
                self.lesson += 1;
                on.scratch
                    .cue(cues::LEARNT, lesson.ring.map_or(ball, |(centre, _)| centre));
            }
        }
    }

    fn roll(&mut self, on: &mut TurnContext) {
        let fate = self.green.step(on.hole, on.rules, &mut |incident, pos| {
            match incident {
                Incident::Bounced(Material::Bumper, _) => {
                    self.bumped = Some((pos, self.phase_ticks))
                }
                Incident::Skipped => self.skipped_at = Some(self.phase_ticks),
                _ => {}
            }
            if let Some(cue) = cues::of_incident(incident) {
                on.scratch.cue(cue, pos);
            }
        });
        let Some(fate) = fate else { return };
        let ball = self.green.ball.pos;
        self.pass_lessons(fate, on.hole);
        match fate {
            Fate::Rested => {
                let near_miss =
                    (ball.distance(on.hole.mouth) < NEAR_MISS_PX).then_some(Topic::NearMiss);
                self.follow_miss(self.skipped_at.map(|_| Topic::Skipped).or(near_miss), on);
            }
            Fate::Drowned => {
                self.strokes += 1;
                self.enter(Phase::Sinking);
                on.scratch.cue(cues::SPLASH, ball);
            }
            Fate::Swallowed => {
                let thanks = on.hole.script.thanks.get(self.sweets as usize);
                match self.is_ace(on.hole) {
                    true => on.voice.say(Topic::Ace, None),
                    false => on.voice.say(Topic::Fed, thanks.filter(|_| !self.is_repeat)),
                }
                self.sweets += 1;
                self.enter(Phase::Gulping);
                on.scratch.cue(cues::GULP, on.hole.mouth);
            }
        }
    }

    /// A player who has made a stroke needs none of the lessons that lead up to one.
    fn pass_lessons(&mut self, fate: Fate, hole: &Hole) {
        for lesson in hole.script.lessons.iter().skip(self.lesson as usize) {
            self.lesson += u32::from(lesson.until != Goal::Sweet || fate == Fate::Swallowed);
            if matches!(lesson.until, Goal::Stroke | Goal::Sweet) {
                break;
            }
        }
    }

    fn follow_miss(&mut self, mishap: Option<Topic>, on: &mut TurnContext) {
        self.go_on(on);
        if self.phase != Phase::Raging {
            let hunger = self.hunger(on.hole);
            let remark = on.hole.script.remarks.get(self.strokes as usize - 1);
            let remark = remark.filter(|_| mishap.is_none() && !self.is_repeat);
            on.voice
                .say(mishap.unwrap_or(Topic::BY_HUNGER[hunger]), remark);
            on.scratch.cue(cues::VOICES[hunger], on.hole.mouth);
        }
    }

    /// To the next stroke, if there is one.
    fn go_on(&mut self, on: &mut TurnContext) {
        let allowed = on.hole.script.most_strokes(&on.rules.round);
        if self.progress(on.hole) >= 1.0 {
            self.enter(Phase::Gulping);
        } else if allowed.is_some_and(|allowed| self.strokes >= allowed) {
            self.enter(Phase::Raging);
            on.voice.say(Topic::Unfed, None);
            on.scratch.cue(cues::ROAR, on.hole.mouth);
        } else {
            self.enter(Phase::Aiming);
            self.putter = Putter::new(first_aim(on.hole, self.green.ball.pos));
        }
    }

    fn walk(&mut self, scratch: &mut Scratch) {
        let (from, to) = (self.mario.pos, self.stance());
        let step_px = WALK_PX_PER_TICK + HURRY * from.distance(to);
        self.mario.walk_to(from.move_towards(to, step_px), scratch);
        self.mario.facing = self.putter.aim;
    }
}

/// Only roughly toward the ghost: the fine aim is the player's job.
fn first_aim(hole: &Hole, ball: Vec2) -> Vec2 {
    let roughly = compass_direction(compass_index(hole.mouth - ball));
    let on_tee = hole.tee_facing.filter(|_| ball == hole.tee);
    on_tee.unwrap_or(roughly)
}
