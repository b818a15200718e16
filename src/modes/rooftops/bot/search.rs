//! A best-first search over copies of the game. Its limit is a number of simulated ticks, so it
//! gives the same answer on every machine.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use glam::IVec2;
use xxhash_rust::xxh3::Xxh3;

use super::{
    distances::Distances,
    moves::{Gait, Move},
};
use crate::{
    modes::rooftops::{
        TILE,
        body::Body,
        boss::Act,
        bounds::cell_at,
        foe::Species,
        things::{Setting, What},
        world::{Phase, World},
    },
    sim::{Command, Scratch},
};

const MOST_TICKS: u64 = 8_000_000;
/// A tick counts once more for each so many things that are awake, as it takes that much longer.
const THINGS_PER_TICK: usize = 8;
/// Beyond this many games waiting their turn, the least promising is dropped.
const MOST_WAITING: usize = 30_000;
/// Only what is this near Mario makes one situation differ from another.
const NEARBY: IVec2 = IVec2::new(8 * TILE, 8 * TILE);

// What things are worth, in ticks. A cell takes 8 to run, so the search is greedy.
const PER_CELL_LEFT: i64 = 24;
const PER_VISIT: i64 = 3;
const PER_JUMP: i64 = 20;
const PER_POWER: i64 = 250;
const PER_COIN: i64 = 14;
const PER_STOMP_LEFT: i64 = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    Goal,
    #[cfg(test)]
    Moonstone,
}

impl Objective {
    fn is_for(self, what: &What) -> bool {
        match self {
            Self::Goal => matches!(what, What::Goal | What::Princess),
            #[cfg(test)]
            Self::Moonstone => matches!(what, What::Moonstone),
        }
    }

    fn is_done(self, world: &World) -> bool {
        match self {
            Self::Goal => world.phase == Phase::Finishing,
            #[cfg(test)]
            Self::Moonstone => world.inventory.moonstones > 0 && world.mario.is_standing(),
        }
    }
}

/// How the search came to a situation.
struct Step {
    after: Option<usize>,
    by: Move,
}

struct Waiting {
    world: World,
    step: Option<usize>,
    /// Ticks, and the price of its jumps.
    spent: i64,
}

/// The commands that reach the objective without losing a life, or where the search got stuck.
pub fn find_way(start: &World, objective: Objective, may_shine: bool) -> Result<Vec<Command>> {
    let targets = start
        .course
        .things
        .iter()
        .filter(|thing| objective.is_for(&thing.what));
    let distances = Distances::to(targets.map(|thing| thing.bounds), &start.course);
    let mut scratch = Scratch::default();
    let mut steps: Vec<Step> = Vec::new();
    let mut seen = BTreeSet::new();
    let mut visits: BTreeMap<_, i64> = BTreeMap::new();
    let first = Waiting {
        world: start.clone(),
        step: None,
        spent: 0,
    };
    let mut waiting = BTreeMap::from([((0, 0), Box::new(first))]);
    let mut nearest = (u32::MAX, start.mario.body.feet);
    let mut simulated = 0;

    while simulated < MOST_TICKS
        && let Some((_, from)) = waiting.pop_first()
    {
        let feet = from.world.mario.body.feet;
        if from.world.mario.is_standing() && distances.from(feet) < nearest.0 {
            nearest = (distances.from(feet), feet);
        }
        *visits.entry(place(&from.world)).or_default() += 1;
        for by in Move::all(may_shine && has_use_for_light(&from.world)) {
            let (mut world, mut ticks) = (from.world.clone(), 0);
            by.play(&mut world, &mut scratch, |_| ticks += 1);
            simulated +=
                ticks * (1 + (world.foes.len() + world.platforms.len()) / THINGS_PER_TICK) as u64;
            let is_done = objective.is_done(&world);
            if !is_done && (world.phase != Phase::Running || !seen.insert(situation(&world))) {
                continue;
            }
            steps.push(Step {
                after: from.step,
                by,
            });
            if is_done {
                return Ok(commands(start, &steps));
            }
            let spent = from.spent
                + match by.gait {
                    Gait::Jump { .. } => ticks as i64 + PER_JUMP,
                    // Patience is cheap where a lift is on its way.
                    Gait::Wait(_) if lifts_nearby(&world).next().is_some() => ticks as i64 / 4,
                    _ => ticks as i64,
                };
            // A place that has been tried often is a dead end, or at least can wait.
            let staleness = PER_VISIT * visits.get(&place(&world)).unwrap_or(&0);
            let order = (
                spent + staleness + heuristic(&world, &distances),
                steps.len(),
            );
            waiting.insert(
                order,
                Box::new(Waiting {
                    world,
                    step: Some(steps.len() - 1),
                    spent,
                }),
            );
            if waiting.len() > MOST_WAITING {
                waiting.pop_last();
            }
        }
    }
    bail!(failure_message(start, nearest.1, waiting.is_empty()))
}

/// Plays the moves that led to the last step once more, to write their commands down.
fn commands(start: &World, steps: &[Step]) -> Vec<Command> {
    let backward =
        std::iter::successors(steps.last(), |step| step.after.map(|index| &steps[index]));
    let (mut world, mut scratch, mut commands) = (start.clone(), Scratch::default(), Vec::new());
    for step in backward.collect::<Vec<_>>().into_iter().rev() {
        step.by
            .play(&mut world, &mut scratch, |command| commands.push(command));
    }
    commands
}

fn failure_message(start: &World, feet: IVec2, has_tried_all: bool) -> String {
    let cell = cell_at(feet - IVec2::Y);
    let effort = match has_tried_all {
        true => "with any of its moves",
        false => "before its search ran out",
    };
    format!(
        "in {:?} it found no way to the goal {effort}; it got as far as column {}, row {} (x {}, y {})",
        start.course.level.name, cell.x, cell.y, feet.x, feet.y
    )
}

/// Those whose route comes near him, wherever on it they are.
fn lifts_nearby(world: &World) -> impl Iterator<Item = &Body> {
    let nearby = world.mario.body.bounds().grown(NEARBY);
    let lifts = world.platforms.iter().filter(move |platform| {
        !platform.is_ghostly && world.course.thing(platform.thing).bounds.overlaps(nearby)
    });
    lifts.map(|lift| &lift.body)
}

fn has_use_for_light(world: &World) -> bool {
    let nearby = world.mario.body.bounds().grown(NEARBY);
    let is_near = |body: &Body| body.bounds().overlaps(nearby);
    world.area.setting == Setting::Underground
        || world
            .platforms
            .iter()
            .any(|platform| platform.is_ghostly && is_near(&platform.body))
        || world
            .foes
            .iter()
            .any(|foe| foe.species == Species::Boo && is_near(&foe.body))
        || world
            .boss
            .as_ref()
            .is_some_and(|boss| boss.act == Act::Swooping)
}

/// An estimate of the ticks still to come, less what he has gathered.
fn heuristic(world: &World, distances: &Distances) -> i64 {
    let feet = world.mario.body.feet;
    let gathered =
        PER_POWER * world.mario.power as i64 + PER_COIN * i64::from(world.inventory.coins);
    let (from, fight) = match &world.boss {
        // Within the arena, time brings the next chance and no place is better than another.
        Some(boss) if boss.act != Act::Asleep => {
            let softened = match boss.act {
                Act::Stone => PER_STOMP_LEFT / 2 - i64::from(feet.x.abs_diff(boss.body.feet.x)),
                Act::Withdrawing => 600 + 2 * i64::from(boss.ticks),
                Act::Crouching => 800 + 2 * i64::from(boss.ticks),
                Act::Swooping => 900 + 10 * i64::from(boss.lit_ticks),
                Act::Hovering => 120 + 2 * i64::from(boss.ticks),
                _ => 2 * i64::from(boss.ticks),
            };
            (
                boss.arena.feet(),
                PER_STOMP_LEFT * i64::from(boss.stomps_left) - softened,
            )
        }
        Some(boss) => (feet, PER_STOMP_LEFT * i64::from(boss.stomps_left + 1)),
        None => (feet, -PER_STOMP_LEFT),
    };
    PER_CELL_LEFT * i64::from(distances.from(from)) + fight - gathered
}

fn place(world: &World) -> ([i32; 2], u32) {
    let stomps_left = world.boss.as_ref().map_or(0, |boss| boss.stomps_left);
    (cell_at(world.mario.body.feet).to_array(), stomps_left)
}

/// Two games with the same number are alike enough that only the first is worth going on with.
fn situation(world: &World) -> u64 {
    let (mario, mut hasher) = (&world.mario, Xxh3::new());
    let mut note = |numbers: [i32; 2]| {
        numbers
            .iter()
            .for_each(|number| hasher.update(&number.to_le_bytes()))
    };
    note((mario.body.feet / 12).into());
    note((mario.body.velocity / 110.0).as_ivec2().into());
    note([
        mario.power as i32,
        (mario.torch.battery.level() * 2.9) as i32,
    ]);
    note([mario.facing, world.inventory.bricks as i32]);

    let nearby = mario.body.bounds().grown(NEARBY);
    let planks = world
        .platforms
        .iter()
        .filter(|plank| plank.is_ghostly)
        .map(|plank| (&plank.body, plank.is_solid() as i32));
    let foes = world
        .foes
        .iter()
        .filter(|foe| foe.is_alive())
        .map(|foe| match foe.species {
            Species::Imp => (&foe.body, foe.ticks as i32 / 30),
            _ => (&foe.body, foe.doing as i32),
        });
    let items = world.items.iter().map(|item| (&item.body, 0));
    let others = planks
        .chain(foes)
        .chain(items)
        .filter(|(body, _)| body.bounds().overlaps(nearby));
    for (body, state) in lifts_nearby(world).map(|lift| (lift, 0)).chain(others) {
        note((body.feet / 24).into());
        note([state, (body.feet - body.before).signum().element_sum()]);
    }
    if let Some(boss) = world.boss.as_ref().filter(|boss| boss.act != Act::Asleep) {
        note([boss.act as i32, boss.stomps_left as i32]);
        note([boss.ticks as i32 / 12, boss.lit_ticks as i32 / 8]);
    }
    hasher.digest()
}
