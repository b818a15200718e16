//! The gargoyle that guards the last castle. He hovers and spits embers, then swoops along the
//! floor. Light turns him back to stone, and only then can he be stomped.

use glam::{IVec2, Vec2, ivec2};
use serde::Serialize;

use super::{TILE, body::Body, bounds::Bounds, cues, rules::BossRules};
use crate::sim::{Scratch, ticks};

const SIZE: IVec2 = ivec2(48, 52);
const EMBER_SIZE: IVec2 = ivec2(10, 10);
const HOVER_HEIGHT_PX: i32 = 6 * TILE;
const SWOOP_HEIGHT_PX: i32 = 6;
/// Shares of his speed.
const SWOOP_PACE: f32 = 1.7;
const LIT_PACE: f32 = 0.45;
const WAKING_TICKS: u32 = 70;
const CROUCH_TICKS: u32 = 50;
const REELING_TICKS: u32 = 60;
pub const CRUMBLE_TICKS: u32 = 70;
/// An ember is tossed up, and lands about where Mario was.
const EMBER_TOSS_PX_PER_S: f32 = 330.0;
const EMBER_FLIGHT_S: f32 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Act {
    Asleep,
    Waking,
    Hovering,
    /// Flying to the end of the arena that is further from Mario.
    Withdrawing,
    /// The warning of a swoop.
    Crouching,
    Swooping,
    Stone,
    Reeling,
    Crumbling,
}

#[derive(Clone, Debug, Serialize)]
pub struct Boss {
    pub arena: Bounds,
    pub body: Body,
    pub act: Act,
    /// Since the act began.
    pub ticks: u32,
    pub heading: i32,
    pub stomps_left: u32,
    /// The light that he has taken since his last swoop began.
    pub lit_ticks: u32,
    pub embers: Vec<Body>,
}

impl Boss {
    pub fn new(arena: Bounds, rules: &BossRules) -> Self {
        Self {
            arena,
            body: Body::new(arena.feet() + IVec2::X * arena.size().x / 4, SIZE),
            act: Act::Asleep,
            ticks: 0,
            heading: -1,
            stomps_left: rules.stomps,
            lit_ticks: 0,
            embers: Vec::new(),
        }
    }

    pub fn is_fighting(&self) -> bool {
        !matches!(self.act, Act::Asleep | Act::Crumbling)
    }

    pub fn is_dangerous(&self) -> bool {
        matches!(
            self.act,
            Act::Hovering | Act::Withdrawing | Act::Crouching | Act::Swooping
        )
    }

    pub fn begin(&mut self, act: Act) {
        (self.act, self.ticks, self.body.velocity) = (act, 0, Vec2::ZERO);
    }

    fn face(&mut self, x: i32) {
        self.heading = if x > self.body.feet.x { 1 } else { -1 };
    }

    /// Flies toward a place in the arena, and says whether he is there.
    fn fly_to(&mut self, x: i32, height_px: i32, speed: f32) -> bool {
        let x = x.clamp(self.arena.min.x + SIZE.x, self.arena.max.x - SIZE.x);
        let way = ivec2(x, self.arena.max.y - height_px) - self.body.feet;
        // Each axis at full speed, so that a swoop reaches the floor long before its end.
        self.body.velocity = way.signum().as_vec2() * speed;
        let stride = self.body.stride();
        self.body.feet += stride.clamp(-way.abs(), way.abs());
        way.x == 0
    }

    fn end_of_arena(&self, side: i32) -> i32 {
        if side > 0 {
            self.arena.max.x
        } else {
            self.arena.min.x
        }
    }

    fn spit(&mut self, at_x: i32, scratch: &mut Scratch) {
        let mut ember = Body::new(self.body.centre().as_ivec2(), EMBER_SIZE);
        let across = (at_x - ember.feet.x).clamp(-8 * TILE, 8 * TILE);
        ember.velocity = Vec2::new(across as f32 / EMBER_FLIGHT_S, -EMBER_TOSS_PX_PER_S);
        self.embers.push(ember);
        scratch.cue(cues::SPAT, ember.centre());
    }

    pub fn perform(
        &mut self,
        mario: IVec2,
        is_lit: bool,
        rules: &BossRules,
        scratch: &mut Scratch,
    ) {
        let anger = 1.0 + rules.faster_per_stomp * (rules.stomps - self.stomps_left) as f32;
        let speed = rules.speed_px_per_s * anger;

        self.ticks += 1;
        let next = match self.act {
            Act::Asleep => self
                .arena
                .grown(ivec2(-2 * TILE, 1))
                .contains(mario)
                .then_some(Act::Waking),
            Act::Waking => (self.ticks > WAKING_TICKS).then_some(Act::Reeling),
            Act::Reeling => {
                self.fly_to(
                    self.body.feet.x,
                    HOVER_HEIGHT_PX,
                    2.0 * rules.speed_px_per_s,
                );
                (self.ticks > REELING_TICKS).then_some(Act::Hovering)
            }
            Act::Hovering => {
                self.face(mario.x);
                self.fly_to(mario.x - self.heading * 4 * TILE, HOVER_HEIGHT_PX, speed);
                if self
                    .ticks
                    .is_multiple_of(ticks(rules.spits_every_s / anger).max(1))
                {
                    self.spit(mario.x, scratch);
                }

                (self.ticks > ticks(rules.hovers_s)).then_some(Act::Withdrawing)
            }
            Act::Withdrawing => {
                let end = self.end_of_arena(self.heading);
                self.fly_to(end, HOVER_HEIGHT_PX, speed * SWOOP_PACE)
                    .then_some(Act::Crouching)
            }
            Act::Crouching => {
                self.face(self.arena.feet().x);
                (self.ticks > CROUCH_TICKS).then_some(Act::Swooping)
            }
            Act::Swooping => {
                self.lit_ticks += u32::from(is_lit);
                let pace = SWOOP_PACE * if is_lit { LIT_PACE } else { 1.0 };
                let has_crossed = self.fly_to(
                    self.end_of_arena(self.heading),
                    SWOOP_HEIGHT_PX,
                    speed * pace,
                );
                match self.lit_ticks >= ticks(rules.petrified_by_s) {
                    true => Some(Act::Stone),
                    false => has_crossed.then_some(Act::Reeling),
                }
            }
            Act::Stone => {
                self.body.tumble();
                self.body.feet.y = self.body.feet.y.min(self.arena.max.y);
                (self.ticks > ticks(rules.stone_s)).then_some(Act::Reeling)
            }
            Act::Crumbling => None,
        };
        if let Some(act) = next {
            self.begin(act);
            self.lit_ticks = 0;
            match act {
                Act::Waking | Act::Crouching => scratch.cue(cues::ROARED, self.body.centre()),
                Act::Withdrawing => {
                    self.heading = if mario.x < self.arena.feet().x { 1 } else { -1 }
                }
                Act::Stone => scratch.cue(cues::PETRIFIED, self.body.centre()),
                _ => {}
            }
        }
    }
}
