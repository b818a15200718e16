//! One level in play. It is small and cheap to copy, because the bot tries its moves on copies.

mod boss_fight;
mod foes;
mod items;
mod platforms;

use std::sync::Arc;

use glam::{IVec2, Vec2, ivec2};
use serde::Serialize;

use self::items::Item;
pub use self::items::{Inventory, SPROUT_TICKS};
use super::{
    TILE,
    body::Body,
    boss::Boss,
    bounds::Bounds,
    camera::Camera,
    course::Course,
    cues,
    foe::Foe,
    mario::{Input, Mario, Power},
    platform::Platform,
    rules::Rules,
    terrain::{Flags, Terrain},
    things::{Area, What},
};
use crate::sim::{Beam, Command, Cue, Scratch, TICKS_PER_SECOND, ticks};

pub const PIPE_TICKS: u32 = 26;
pub const DYING_TICKS: u32 = 96;
pub const FINISH_TICKS: u32 = 170;
pub const HURRY_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// Things wake this far outside the picture, and sleep again at twice that.
const WAKE_MARGIN: IVec2 = IVec2::splat(3 * TILE);
const WAKE_EVERY_TICKS: u32 = 4;
/// Of enemies, and of platforms. Any more wait their turn.
const MOST_AWAKE: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Phase {
    Running,
    /// Going down a pipe that ends at this place.
    Entering(IVec2),
    Emerging,
    Dying,
    /// At the goal, while the time left turns into points.
    Finishing,
    Finished,
    OutOfLives,
}

#[derive(Clone, Debug, Serialize)]
pub struct World {
    #[serde(skip)]
    pub course: Arc<Course>,
    #[serde(skip)]
    pub rules: Arc<Rules>,
    pub phase: Phase,
    pub phase_ticks: u32,
    /// Ticks of running in this life, which lifts and bats go by.
    pub clock: u32,
    pub ticks_left: u32,
    pub inventory: Inventory,
    pub checkpoint: IVec2,
    pub area: Area,
    pub terrain: Terrain,
    /// The things of the course that are awake, defeated, lit or taken.
    pub used: Flags,
    pub camera: Camera,
    pub mario: Mario,
    pub platforms: Vec<Platform>,
    pub foes: Vec<Foe>,
    pub items: Vec<Item>,
    pub fireballs: Vec<Body>,
    pub boss: Option<Boss>,
}

impl World {
    pub fn new(course: Arc<Course>, rules: Arc<Rules>, inventory: Inventory, power: Power) -> Self {
        let (start, area) = (course.start, course.area_at(course.start));
        let mut world = Self {
            phase: Phase::Running,
            phase_ticks: 0,
            clock: 0,
            ticks_left: 0,
            inventory,
            checkpoint: start,
            area,
            terrain: Terrain::new(course.grid.clone(), area.bounds),
            used: Flags::new(course.things.len()),
            camera: Camera::on(start, &rules.camera),
            mario: Mario::new(start, power),
            platforms: Vec::new(),
            foes: Vec::new(),
            items: Vec::new(),
            fireballs: Vec::new(),
            boss: None,
            course,
            rules,
        };
        world.begin_life(power);
        world
    }

    pub fn step(&mut self, command: Command, scratch: &mut Scratch) {
        self.phase_ticks += 1;
        self.remember_places();
        match self.phase {
            Phase::Running => self.run(Input::read(command), scratch),
            Phase::Entering(far_end) if self.phase_ticks >= PIPE_TICKS => {
                self.move_to(far_end);
                self.begin(Phase::Emerging);
            }
            Phase::Emerging if self.phase_ticks >= PIPE_TICKS => self.begin(Phase::Running),
            Phase::Dying if self.phase_ticks >= DYING_TICKS => self.rise_again(),
            Phase::Finishing => self.count_bonus(scratch),
            _ => {}
        }
    }

    fn run(&mut self, input: Input, scratch: &mut Scratch) {
        self.clock += 1;
        self.move_lifts();
        if input.fire && !self.mario.held.fire {
            self.throw_fireball(scratch);
        }
        let struck = self
            .mario
            .step(input, &self.terrain, &self.platforms, &self.rules, scratch);
        if let Some(cell) = struck {
            self.strike(cell, self.mario.power > Power::Small, scratch);
        }
        let arena = self
            .boss
            .as_ref()
            .map(|boss| boss.arena)
            .filter(|arena| arena.overlaps(self.mario.body.bounds()));
        self.camera.follow(&self.mario, arena, &self.rules.camera);
        if self.clock.is_multiple_of(WAKE_EVERY_TICKS) {
            self.wake_and_sleep();
        }
        self.light_ghost_platforms(scratch);
        self.move_foes(scratch);
        self.move_fireballs(scratch);
        self.move_items(scratch);
        self.touch_things(input, scratch);
        self.touch_tiles(scratch);
        self.meet_foes(scratch);
        self.fight_boss(scratch);
        self.run_down_clock(scratch);
        if self.terrain.is_in_the_pit(self.mario.body.bounds()) {
            self.die(scratch);
        }
    }

    fn remember_places(&mut self) {
        let remember = |body: &mut Body| body.before = body.feet;
        self.camera.hold();
        remember(&mut self.mario.body);
        let platforms = self.platforms.iter_mut().map(|platform| &mut platform.body);
        let foes = self.foes.iter_mut().map(|foe| &mut foe.body);
        let items = self.items.iter_mut().map(|item| &mut item.body);
        platforms.chain(foes).chain(items).for_each(remember);
        self.fireballs.iter_mut().for_each(remember);
        if let Some(boss) = &mut self.boss {
            remember(&mut boss.body);
            boss.embers.iter_mut().for_each(remember);
        }
    }

    fn begin(&mut self, phase: Phase) {
        (self.phase, self.phase_ticks, self.mario.beam) = (phase, 0, None);
    }

    pub fn view(&self) -> Bounds {
        self.camera.view(self.area.bounds)
    }

    /// Whether the beam reaches this point.
    pub fn lights(&self, point: Vec2) -> bool {
        let reaches = |beam: &Beam| beam.reaches(point, &self.course.walls);
        self.mario.beam.as_ref().is_some_and(reaches)
    }

    fn wake_and_sleep(&mut self) {
        let near = self.view().grown(WAKE_MARGIN);
        let far = self.view().grown(2 * WAKE_MARGIN);
        self.put_to_sleep(far);
        let course = self.course.clone();
        for (index, thing) in course.things_in(near) {
            if self.used.has(index) || !thing.bounds.overlaps(self.area.bounds) {
                continue;
            }
            if let Some(foe) = self.foe(index).filter(|_| self.foes.len() < MOST_AWAKE) {
                self.foes.push(foe);
                self.used.set(index, true);
            } else if let Some(platform) = self
                .platform(index)
                .filter(|_| self.platforms.len() < MOST_AWAKE)
            {
                self.platforms.push(platform);
                self.used.set(index, true);
            }
        }
    }

    /// What sleeps starts again from its home, so it stays awake while that is in `kept`.
    fn put_to_sleep(&mut self, kept: Bounds) {
        let mut stays = |index: u16, body: &Body, comes_back: bool| {
            let stays =
                kept.overlaps(body.bounds()) || kept.overlaps(self.course.thing(index).bounds);
            self.used.set(index, stays || !comes_back);
            stays
        };
        self.platforms
            .retain(|platform| stays(platform.thing, &platform.body, true));
        self.foes
            .retain(|foe| stays(foe.thing, &foe.body, foe.is_alive()));
        self.items.retain(|item| kept.overlaps(item.body.bounds()));
    }

    fn touch_things(&mut self, input: Input, scratch: &mut Scratch) {
        let course = self.course.clone();
        for (index, thing) in course.things_in(self.mario.body.bounds()) {
            let (feet, is_new) = (thing.bounds.feet(), !self.used.has(index));
            match thing.what {
                What::Checkpoint if is_new && self.area == course.area_at(feet) => {
                    self.used.set(index, true);
                    self.checkpoint = feet;
                    scratch.cue(cues::CHECKPOINT, (feet - IVec2::Y * 2 * TILE).as_vec2());
                }
                What::Moonstone if is_new => {
                    self.used.set(index, true);
                    self.inventory.moonstones += 1;
                    self.inventory.score += u64::from(self.rules.points.moonstone);
                    scratch.cue(cues::MOONSTONE, thing.bounds.centre());
                    self.earn_life(scratch);
                }
                What::Pipe(far_end) if input.down && self.mario.is_standing() => {
                    self.mario.place(feet, &self.terrain);
                    self.begin(Phase::Entering(far_end));
                    scratch.cue(cues::PIPED, feet.as_vec2());
                }
                What::Goal | What::Princess if self.boss.is_none() => {
                    self.begin(Phase::Finishing);
                    scratch.cue(cues::FINISHED, thing.bounds.centre());
                }
                _ => {}
            }
        }
    }

    /// Costs a power-up, or else a life.
    fn hurt(&mut self, scratch: &mut Scratch) {
        if self.mario.safe_ticks > 0 || self.phase != Phase::Running {
            return;
        }
        self.mario.power = match self.mario.power {
            Power::Fire => Power::Big,
            Power::Big => Power::Small,
            Power::Small => return self.die(scratch),
        };
        self.mario.safe_ticks = ticks(self.rules.mario.safe_s);
        scratch.cue(cues::HURT, self.mario.body.centre());
    }

    fn die(&mut self, scratch: &mut Scratch) {
        if self.phase == Phase::Running {
            self.inventory.lives -= 1;
            self.begin(Phase::Dying);
            scratch.cue(Cue::Caught, self.mario.body.centre());
        }
    }

    fn run_down_clock(&mut self, scratch: &mut Scratch) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        match self.ticks_left {
            0 => self.die(scratch),
            HURRY_TICKS => scratch.cue(cues::HURRY, self.mario.body.centre()),
            _ => {}
        }
    }

    fn rise_again(&mut self) {
        if self.inventory.lives == 0 {
            return self.begin(Phase::OutOfLives);
        }
        self.terrain.refill_power_blocks();
        self.begin_life(Power::Small);
        self.mario.safe_ticks = ticks(self.rules.mario.safe_s);
    }

    fn begin_life(&mut self, power: Power) {
        for (index, thing) in (0..).zip(&self.course.things) {
            match thing.what {
                What::Foe(_) | What::Bat(_) => self.used.set(index, false),
                What::Boss if !self.terrain.gates_are_open => {
                    self.boss = Some(Boss::new(thing.bounds, &self.rules.boss))
                }
                _ => {}
            }
        }
        self.terrain.gates_are_open = self.boss.is_none();
        self.foes.clear();
        self.clock = 0;
        self.ticks_left = ticks(self.course.seconds.unwrap_or(self.rules.mario.level_s));
        self.mario = Mario::new(self.checkpoint, power);
        self.move_to(self.checkpoint);
        self.begin(Phase::Running);
    }

    pub(super) fn move_to(&mut self, feet: IVec2) {
        self.put_to_sleep(Bounds {
            min: IVec2::MIN,
            max: IVec2::MIN,
        });
        self.fireballs.clear();
        self.area = self.course.area_at(feet);
        self.terrain.set_area(self.area.bounds);
        self.mario.place(feet, &self.terrain);
        self.camera = Camera::on(feet, &self.rules.camera);
        self.wake_and_sleep();
    }

    /// He comes to rest, and the clock empties into the score at an even pace.
    fn count_bonus(&mut self, scratch: &mut Scratch) {
        const PAUSE_TICKS: u32 = 50;
        self.mario.step(
            Input::default(),
            &self.terrain,
            &self.platforms,
            &self.rules,
            scratch,
        );
        if self.phase_ticks > PAUSE_TICKS {
            let seconds = self.seconds_left();
            let counted = seconds.div_ceil(
                (FINISH_TICKS - PAUSE_TICKS)
                    .saturating_sub(self.phase_ticks)
                    .max(1),
            );
            self.ticks_left = (seconds - counted) * TICKS_PER_SECOND;
            self.inventory.score +=
                u64::from(counted) * u64::from(self.rules.points.per_second_left);
        }
        if self.phase_ticks >= FINISH_TICKS {
            self.begin(Phase::Finished);
        }
    }

    pub fn seconds_left(&self) -> u32 {
        self.ticks_left.div_ceil(TICKS_PER_SECOND)
    }

    /// Whether there is no floor just ahead of him.
    pub fn is_at_an_edge(&self, way: i32) -> bool {
        let toe = Bounds::standing(self.mario.body.feet + ivec2(way * 2, 0), ivec2(2, 2));
        !self.terrain.supports(toe)
            && !self
                .platforms
                .iter()
                .any(|platform| platform.catches(toe, toe.max.y))
    }
}
