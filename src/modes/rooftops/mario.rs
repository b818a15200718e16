//! How Mario moves. A tick reads top to bottom: duck, run, jump, fall, then move and land.

use glam::{IVec2, Vec2, ivec2};
use serde::Serialize;

use super::{
    body::Body,
    bounds::{Bounds, cell_at},
    cues,
    platform::Platform,
    rules::{JumpRules, Rules, RunRules},
    terrain::Terrain,
};
use crate::sim::{Beam, Buttons, Command, Cue, Scratch, Torch, per_tick, ticks};

/// Both are smaller than his picture, and the first fits a gap of one tile.
pub const SMALL: IVec2 = ivec2(18, 28);
pub const BIG: IVec2 = ivec2(18, 46);
/// A stick leaned less than this is at rest, and one leaned this far is at full speed.
const STICK_AT_REST: f32 = 20.0;
const STICK_AT_FULL: f32 = 88.0;
/// Up and down take a clear push, so that a sloppy run neither jumps nor ducks.
const STICK_UP: i8 = -120;
const STICK_DOWN: i8 = 96;
const SKIDS_ABOVE_PX_PER_S: f32 = 120.0;
const THUDS_ABOVE_PX_PER_S: f32 = 250.0;
const FOOTSTEP_EVERY_PX: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Power {
    Small,
    Big,
    Fire,
}

/// A command, as this mode reads it.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Input {
    /// From -1 to 1.
    lean: f32,
    pub down: bool,
    jump: bool,
    pub fire: bool,
    light: bool,
    keeps_facing: bool,
}

impl Input {
    pub fn read(command: Command) -> Self {
        let [across, down] = command.movement;
        let across = f32::from(across);
        let strength = (across.abs() - STICK_AT_REST) / (STICK_AT_FULL - STICK_AT_REST);
        Self {
            lean: across.signum() * strength.clamp(0.0, 1.0),
            down: down >= STICK_DOWN,
            jump: command.buttons.has(Buttons::ACTION) || down <= STICK_UP,
            fire: command.buttons.has(Buttons::FIRE),
            light: command.buttons.has(Buttons::LIGHT),
            keeps_facing: command.buttons.has(Buttons::LOCK),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Footing {
    Air,
    Ground,
    /// On the platform that is this thing of the course.
    Riding(u16),
}

#[derive(Clone, Debug, Serialize)]
pub struct Mario {
    pub body: Body,
    pub power: Power,
    /// 1 for right and -1 for left.
    pub facing: i32,
    pub footing: Footing,
    pub is_ducking: bool,
    pub is_skidding: bool,
    pub torch: Torch,
    pub beam: Option<Beam>,
    /// Nothing hurts him for this long.
    pub safe_ticks: u32,
    /// His input in the latest tick, against which presses are told.
    pub held: Input,
    pub walked_px: u32,
    grace_ticks: u32,
    buffered_ticks: u32,
}

impl Mario {
    pub fn new(feet: IVec2, power: Power) -> Self {
        Self {
            body: Body::new(feet, SMALL),
            power,
            facing: 1,
            footing: Footing::Air,
            is_ducking: false,
            is_skidding: false,
            torch: Torch::FULL,
            beam: None,
            safe_ticks: 0,
            held: Input::default(),
            walked_px: 0,
            grace_ticks: 0,
            buffered_ticks: 0,
        }
    }

    pub fn is_standing(&self) -> bool {
        self.footing != Footing::Air
    }

    /// Runs one tick, and returns the cell that his head struck, if any.
    pub fn step(
        &mut self,
        input: Input,
        terrain: &Terrain,
        platforms: &[Platform],
        rules: &Rules,
        scratch: &mut Scratch,
    ) -> Option<IVec2> {
        self.safe_ticks = self.safe_ticks.saturating_sub(1);
        self.ride(terrain, platforms);
        self.duck(input.down, terrain);
        self.run(input, &rules.run, scratch);
        self.jump(input, rules, scratch);
        self.fall(input.jump, &rules.jump);

        let (stride, from_y) = (self.body.stride(), self.body.feet.y);
        self.move_across(stride.x, terrain, &rules.jump, scratch);
        let struck = self.move_up_or_down(stride.y, terrain, &rules.jump);
        self.land(from_y, terrain, platforms, scratch);
        self.shine(input.light, rules, scratch);
        self.held = input;
        struck
    }

    /// Off an enemy's head.
    pub fn bounce(&mut self, rules: &JumpRules) {
        self.take_off(rules.bounce_px_per_s);
    }

    /// Puts him somewhere else, at rest.
    pub fn place(&mut self, feet: IVec2, terrain: &Terrain) {
        self.body = Body::new(feet, SMALL);
        self.duck(false, terrain);
        self.footing = if terrain.supports(self.body.bounds()) {
            Footing::Ground
        } else {
            Footing::Air
        };
        (
            self.beam,
            self.is_skidding,
            self.grace_ticks,
            self.buffered_ticks,
        ) = (None, false, 0, 0);
    }

    fn ride(&mut self, terrain: &Terrain, platforms: &[Platform]) {
        let is_under_him = |platform: &&Platform| self.footing == Footing::Riding(platform.thing);
        if let Some(Platform { body, .. }) = platforms.iter().find(is_under_him) {
            self.body.slide(body.feet.x - body.before.x, terrain);
            self.body.sink(body.feet.y - body.before.y, terrain);
        }
    }

    /// Where there is no room to stand up, as after growing in a gap, he stays down.
    fn duck(&mut self, wants_to: bool, terrain: &Terrain) {
        let is_big = self.power > Power::Small;
        self.is_ducking = is_big
            && ((wants_to && self.is_standing())
                || terrain.blocks(Bounds::standing(self.body.feet, BIG)));
        self.body.size = if is_big && !self.is_ducking {
            BIG
        } else {
            SMALL
        };
    }

    fn run(&mut self, input: Input, rules: &RunRules, scratch: &mut Scratch) {
        let speed = self.body.velocity.x;
        let is_crawling = self.is_ducking && self.is_standing();
        let wanted = input.lean
            * if is_crawling {
                rules.crawl_px_per_s
            } else {
                rules.top_px_per_s
            };
        let is_turning = wanted * speed < 0.0;
        let is_gaining = is_turning || wanted.abs() > speed.abs();
        let most_change = per_tick(match (self.is_standing(), is_gaining) {
            (true, true) if is_turning => rules.skid_px_per_s2,
            (true, true) => rules.gain_px_per_s2,
            (true, false) => rules.stop_px_per_s2,
            (false, true) => rules.air_gain_px_per_s2,
            (false, false) => rules.air_stop_px_per_s2,
        });
        self.body.velocity.x += (wanted - speed).clamp(-most_change, most_change);

        let was_skidding = self.is_skidding;
        self.is_skidding = self.is_standing()
            && is_turning
            && (was_skidding || speed.abs() > SKIDS_ABOVE_PX_PER_S);
        if self.is_skidding && !was_skidding {
            scratch.cue(cues::SKIDDED, self.body.feet.as_vec2());
        }
        if input.lean != 0.0 && !input.keeps_facing {
            self.facing = input.lean.signum() as i32;
        }
    }

    fn jump(&mut self, input: Input, rules: &Rules, scratch: &mut Scratch) {
        let jump = &rules.jump;
        self.grace_ticks = match self.is_standing() {
            true => ticks(jump.grace_s) + 1,
            false => self.grace_ticks.saturating_sub(1),
        };
        self.buffered_ticks = match input.jump && !self.held.jump {
            true => ticks(jump.buffer_s) + 1,
            false => self.buffered_ticks.saturating_sub(1),
        };
        if self.grace_ticks > 0 && self.buffered_ticks > 0 {
            let pace = (self.body.velocity.x.abs() / rules.run.top_px_per_s).min(1.0);
            self.take_off(jump.speed_px_per_s + pace * jump.running_bonus_px_per_s);
            scratch.cue(cues::JUMPED, self.body.feet.as_vec2());
        }
    }

    fn take_off(&mut self, speed: f32) {
        self.body.velocity.y = -speed;
        (self.footing, self.grace_ticks, self.buffered_ticks) = (Footing::Air, 0, 0);
    }

    fn fall(&mut self, holds_jump: bool, rules: &JumpRules) {
        let speed = self.body.velocity.y;
        let gravity = match holds_jump {
            _ if self.is_standing() => 0.0,
            true if speed.abs() < rules.hang_below_px_per_s => rules.hang_gravity_px_per_s2,
            true if speed < 0.0 => rules.rise_gravity_px_per_s2,
            false if speed < 0.0 => rules.cut_gravity_px_per_s2,
            _ => rules.fall_gravity_px_per_s2,
        };
        self.body.velocity.y = (speed + per_tick(gravity)).min(rules.top_fall_px_per_s);
    }

    fn move_across(
        &mut self,
        px: i32,
        terrain: &Terrain,
        rules: &JumpRules,
        scratch: &mut Scratch,
    ) {
        let from_x = self.body.feet.x;
        if self.body.slide(px, terrain) {
            let mut onto_ledge = (1..=rules.ledge_px).map(|up| ivec2(px.signum(), -up));
            let is_rising = self.body.velocity.y < 0.0;
            match onto_ledge.find(|&offset| !is_rising && self.body.fits(offset, terrain)) {
                Some(offset) => self.body.feet += offset,
                None => self.body.velocity.x = 0.0,
            }
        }
        if self.is_standing() {
            let footsteps = self.walked_px / FOOTSTEP_EVERY_PX;
            self.walked_px += from_x.abs_diff(self.body.feet.x);
            if self.walked_px / FOOTSTEP_EVERY_PX > footsteps {
                scratch.cue(Cue::Footstep, self.body.feet.as_vec2());
            }
        }
    }

    fn move_up_or_down(&mut self, px: i32, terrain: &Terrain, rules: &JumpRules) -> Option<IVec2> {
        if !self.body.sink(px, terrain) || px > 0 {
            return None;
        }
        // He slips round a corner, but never against the way that he is going.
        let mut round_corner = (1..=rules.corner_px).flat_map(|px| [ivec2(px, -1), ivec2(-px, -1)]);
        let is_onward = |offset: IVec2| offset.x as f32 * self.body.velocity.x >= 0.0;
        if let Some(offset) =
            round_corner.find(|&offset| is_onward(offset) && self.body.fits(offset, terrain))
        {
            self.body.feet += offset;
            return None;
        }
        self.body.velocity.y = 0.0;
        let Bounds { min, max } = self.body.bounds();
        let above = [self.body.feet.x, min.x, max.x - 1].map(|x| cell_at(ivec2(x, min.y - 1)));
        let block = above
            .iter()
            .find(|&&cell| terrain.kind(cell).answers_a_knock());
        Some(*block.unwrap_or(&above[0]))
    }

    fn land(
        &mut self,
        from_y: i32,
        terrain: &Terrain,
        platforms: &[Platform],
        scratch: &mut Scratch,
    ) {
        let (bounds, speed) = (self.body.bounds(), self.body.velocity.y);
        let catches = |platform: &&Platform| speed >= 0.0 && platform.catches(bounds, from_y);
        self.footing = Footing::Air;
        if let Some(platform) = platforms.iter().find(catches)
            && !self.body.sink(platform.top() - bounds.max.y, terrain)
        {
            self.footing = Footing::Riding(platform.thing);
        } else if speed >= 0.0 && terrain.supports(self.body.bounds()) {
            self.footing = Footing::Ground;
        }
        if self.is_standing() {
            self.body.velocity.y = 0.0;
            if speed > THUDS_ABOVE_PX_PER_S {
                scratch.cue(cues::LANDED, self.body.feet.as_vec2());
            }
        }
    }

    /// The torch dips as he falls, to show where he will land.
    fn shine(&mut self, wants_light: bool, rules: &Rules, scratch: &mut Scratch) {
        let (apex, torch) = (self.body.centre(), &rules.torch);
        self.beam = self
            .torch
            .step(wants_light, &torch.battery(), apex, scratch)
            .then(|| {
                let falling = (self.body.velocity.y / rules.jump.top_fall_px_per_s).max(0.0);
                let share = if self.held.down { 1.0 } else { falling };
                let dip =
                    torch.dip_degrees + share * (torch.falling_dip_degrees - torch.dip_degrees);
                let way = Vec2::from_angle(dip.to_radians()) * Vec2::new(self.facing as f32, 1.0);
                Beam::new(apex, way, &rules.flashlight)
            });
    }
}
