//! The mansion's bot. It plays as on a keyboard, with eight directions and the key that keeps the
//! facing, decides five times a second, and takes a moment to act, so its wins say something of a
//! person's chances. `builds.rs` has which cards it takes.

mod builds;

use glam::{IVec2, Vec2};

use super::game::{
    Mansion,
    ghosts::{Doing, Kind},
    giant::{self, Stance},
    player::Player,
    wisps::Gift,
};
use crate::{
    modes::Mind,
    sim::{Buttons, COMPASS, Command, compass_direction, compass_index, per_tick, scramble},
};

const DECIDES_EVERY_TICKS: u32 = 12;
const ACTS_AFTER_TICKS: u32 = 8;
/// It imagines each way for this many strides of this many ticks.
const STRIDES: u32 = 14;
const STRIDE_TICKS: f32 = 3.0;
const WATCHES_PX: f32 = 320.0;
const MOST_THREATS: usize = 48;
/// It likes this much room between it and a threat.
const COMFORT_PX: f32 = 70.0;
const ELBOW_ROOM_PX: f32 = 100.0;
const GIANT_DISTANCE_PX: f32 = 170.0;

/// Something that hurts, and where it is going.
struct Threat {
    pos: Vec2,
    /// In px per tick.
    velocity: Vec2,
    /// It turns toward its prey.
    homes: bool,
    stops_in_light: bool,
    reach_px: f32,
    /// Ticks until it moves.
    wait: f32,
}

#[derive(Clone, Default)]
struct Memory {
    /// What it has decided, and what its hands are doing.
    planned: Command,
    held: Command,
    /// Somewhere to stroll to when nothing else calls, and the tick on which to choose again.
    stroll: Option<(IVec2, u32)>,
}

pub fn decide(game: &Mansion, index: usize, mind: &mut Mind) -> Command {
    if let Some(offer) = &game.offer {
        return builds::answer(game, offer);
    }
    let uses_light = mind.uses_light;
    let memory: &mut Memory = mind.memory();
    match game.night_ticks % DECIDES_EVERY_TICKS {
        0 => memory.planned = plan(game, &game.players[index], memory, uses_light),
        ACTS_AFTER_TICKS => memory.held = memory.planned,
        _ => {}
    }
    memory.held
}

fn plan(game: &Mansion, me: &Player, memory: &mut Memory, uses_light: bool) -> Command {
    let threats = threats(game, me);
    let goal = goal(game, me, memory);
    let keeps_going = |way: usize| {
        f32::from(Command::keys(COMPASS[way], Buttons::NONE).movement == memory.held.movement)
    };
    let (worths, held) = (beam_worths(game, me), compass_index(me.body.facing));
    let can_shine = uses_light && !me.torch.battery.is_flat() && me.torch.battery.level() > 0.06;
    let lens = game.loadout.flashlight(&game.rules);
    let least_cosine = libm::cosf(lens.angle_degrees.to_radians() / 2.0);
    let is_stopped = |threat: &Threat, aim: usize| {
        let to_threat = threat.pos - me.body.pos;
        can_shine
            && threat.stops_in_light
            && compass_direction(aim).dot(to_threat.normalize_or_zero()) >= least_cosine
    };
    let rated = (0..8).flat_map(|way| {
        let (gain, fears) = rate_walk(game, me, compass_direction(way), &threats, goal);
        [way, held].map(|aim| {
            let fear: f32 = threats
                .iter()
                .zip(&fears)
                .map(|(threat, fear)| fear * if is_stopped(threat, aim) { 0.3 } else { 1.0 })
                .sum();
            (
                way,
                aim,
                gain - fear - crowding(game, me, compass_direction(way))
                    + 0.08 * keeps_going(way)
                    + f32::from(can_shine) * 0.55 * worths[aim].sqrt(),
            )
        })
    });
    let (way, aim, _) = rated.max_by(|a, b| a.2.total_cmp(&b.2)).unwrap_or_default();

    let worth = worths[aim];
    let battery = &me.torch.battery;
    let least_worth = if battery.level() > 0.5 {
        0.1
    } else if battery.level() > 0.15 {
        0.9
    } else {
        2.5
    };
    let pressing = threats
        .iter()
        .filter(|threat| threat.pos.distance(me.body.pos) < 150.0)
        .count();
    let is_ready = |button, wait: u32| wait == 0 && !memory.held.buttons.has(button);
    let buttons = Buttons::NONE
        .with(Buttons::LOCK, aim != way)
        .with(Buttons::LIGHT, uses_light && worth >= least_worth)
        .with(
            Buttons::ACTION,
            uses_light && pressing >= 5 && is_ready(Buttons::ACTION, me.strobe_wait),
        )
        .with(
            Buttons::FIRE,
            uses_light && (2..5).contains(&pressing) && is_ready(Buttons::FIRE, me.lantern_wait),
        );
    Command::keys(COMPASS[way], buttons)
}

/// Bots see the same things, and without this would all stand on one spot.
fn crowding(game: &Mansion, me: &Player, way: Vec2) -> f32 {
    let ahead = me.body.pos + way * ELBOW_ROOM_PX / 3.0;
    let friends = game.standing().filter(|friend| !std::ptr::eq(*friend, me));
    friends
        .map(|friend| (1.0 - friend.body.pos.distance(ahead) / ELBOW_ROOM_PX).max(0.0))
        .sum()
}

fn threats(game: &Mansion, me: &Player) -> Vec<Threat> {
    let rules = &game.rules;
    let homing = |pos: Vec2, px_per_s: f32, reach_px: f32, wait: u32| Threat {
        pos,
        velocity: Vec2::X * per_tick(px_per_s),
        homes: true,
        stops_in_light: true,
        reach_px,
        wait: wait as f32,
    };
    let straight = |pos: Vec2, velocity: Vec2, reach_px: f32, wait: u32| Threat {
        pos,
        velocity,
        homes: false,
        stops_in_light: false,
        reach_px,
        wait: wait as f32,
    };
    let near = game
        .swarm
        .foremost()
        .filter(|boo| boo.pos.distance(me.body.pos) < WATCHES_PX);
    let mut threats: Vec<Threat> = near
        .map(|boo| homing(boo.pos, rules.boos.speed_px_per_s, 14.0, boo.mood.hold()))
        .collect();
    threats.sort_by_key(|threat| threat.pos.distance_squared(me.body.pos).to_bits());
    threats.truncate(MOST_THREATS);
    for ghost in &game.ghosts {
        let Some(reach_px) = ghost.kind.reach_px() else {
            continue;
        };
        let dash = ghost.facing * per_tick(rules.dasher.dash_px_per_s);
        threats.push(match ghost.doing {
            Doing::Aiming => straight(ghost.pos, dash, reach_px, ghost.ticks_left.min(12)),
            Doing::Dashing => straight(ghost.pos, dash, reach_px, 0),
            _ => Threat {
                stops_in_light: ghost.kind != Kind::Glutton
                    && !ghost.shrugs_off_light_from(me.body.pos),
                ..homing(
                    ghost.pos,
                    ghost.kind.rules(rules).speed_px_per_s,
                    reach_px,
                    ghost.ticks_left,
                )
            },
        });
    }
    if let Some(giant) = &game.giant {
        let charge = giant.facing * per_tick(rules.giant.charge_px_per_s);
        threats.push(match giant.stance {
            Stance::WindingUp => {
                straight(giant.pos, charge, giant::REACH_PX, giant.ticks_left.min(12))
            }
            Stance::Charging => straight(giant.pos, charge, giant::REACH_PX, 0),
            _ => Threat {
                stops_in_light: false,
                ..homing(giant.pos, rules.giant.speed_px_per_s, giant::REACH_PX, 0)
            },
        });
        threats.extend(
            giant
                .orbs
                .iter()
                .map(|orb| straight(orb.pos, orb.step, 14.0, 0)),
        );
    }
    threats
}

/// The next place on the way to whatever is most worth walking to.
fn goal(game: &Mansion, me: &Player, memory: &mut Memory) -> Vec2 {
    let (floor, pos) = (&game.floor, me.body.pos);
    let is_hurt = me.hearts < game.loadout.hearts(&game.rules);
    let pickups = game.wisps.pickups.iter().map(|pickup| match pickup.gift {
        Gift::Wisps(count) => (pickup.pos, (count as f32).sqrt()),
        Gift::Heart => (pickup.pos, if is_hurt { 12.0 } else { 0.0 }),
    });
    let dark = game.dark_candles();
    let is_new = |at: Vec2| {
        floor
            .room_at(at)
            .is_some_and(|room| !game.candles.won_rooms[room])
    };
    let candles = dark.map(|at| (at, if is_new(at) { 3.0 } else { 0.5 }));
    let fallen = game.fallen().map(|friend| (friend.body.pos, 30.0));
    let leeches = game
        .ghosts
        .iter()
        .filter(|ghost| ghost.doing == Doing::Draining)
        .map(|ghost| (ghost.pos, 8.0));
    let by_giant = game.giant.iter().map(|giant| {
        (
            giant.pos + (pos - giant.pos).normalize_or_zero() * GIANT_DISTANCE_PX,
            10.0,
        )
    });
    let rated = pickups
        .chain(candles)
        .chain(fallen)
        .chain(leeches)
        .chain(by_giant)
        .filter_map(|(at, worth)| {
            let steps = game.flow.steps_from(floor, floor.level.cell_at(at))?;
            (worth > 0.0).then(|| {
                (
                    at,
                    worth / (f32::from(steps).max(at.distance(pos) / 32.0) + 3.0),
                )
            })
        });
    let is_idling = me.ticks_on_the_spot > 150;
    let best = rated
        .filter(|_| !is_idling)
        .max_by(|a, b| a.1.total_cmp(&b.1));
    let target = best.map_or_else(|| stroll(game, memory), |(at, _)| floor.level.cell_at(at));

    // The flow field leads from the target to the nearest player, so its last cells are the way.
    let way_back = std::iter::successors(Some(target), |&cell| game.flow.next_cell(floor, cell));
    let mut way_back = way_back.take(64);
    let near = way_back.find(|&cell| game.flow.steps_from(floor, cell) <= Some(4));
    floor.level.centre_of(near.unwrap_or(target))
}

fn stroll(game: &Mansion, memory: &mut Memory) -> IVec2 {
    let is_still_good = |&(cell, until): &(IVec2, u32)| {
        until > game.night_ticks && game.flow.steps_from(&game.floor, cell) > Some(3)
    };
    let far = game.flow.between(&game.floor, 10, 24);
    let fresh = far
        .get(scramble(game.night_ticks) as usize % far.len().max(1))
        .map(|&cell| (cell, game.night_ticks + 300));
    memory.stroll = memory.stroll.filter(is_still_good).or(fresh);
    memory.stroll.map_or(IVec2::ZERO, |(cell, _)| cell)
}

/// What walking that way gains, and how much each threat is to be feared on it.
fn rate_walk(
    game: &Mansion,
    me: &Player,
    way: Vec2,
    threats: &[Threat],
    goal: Vec2,
) -> (f32, Vec<f32>) {
    let step = way * per_tick(game.loadout.speed_px_per_s(&game.rules)) * STRIDE_TICKS;
    let (mut pos, mut fears, mut nearest_to_goal) =
        (me.body.pos, vec![0.0; threats.len()], f32::MAX);
    for stride in 1..=STRIDES {
        pos = game.floor.walk(pos, step.clamp_length_max(9.9));
        nearest_to_goal = nearest_to_goal.min(pos.distance(goal));
        let ticks = stride as f32 * STRIDE_TICKS;
        for (threat, fear) in threats
            .iter()
            .zip(&mut fears)
            .filter(|(threat, _)| !threat.homes || stride.is_multiple_of(2))
        {
            let moving = (ticks - threat.wait).max(0.0);
            let gap = match threat.homes {
                true => pos.distance(threat.pos) - threat.velocity.x * moving * 0.8,
                false => pos.distance(threat.pos + threat.velocity * moving),
            };
            let closeness = (1.0 - (gap - threat.reach_px) / COMFORT_PX).clamp(0.0, 1.3);
            *fear += closeness * closeness * closeness * 12.0 / (ticks + 10.0);
        }
    }
    let reach = step.length() * STRIDES as f32 + 1.0;
    let progress = (me.body.pos.distance(goal) - nearest_to_goal) / reach;
    let freedom = pos.distance(me.body.pos) / reach;
    (progress + 0.5 * freedom, fears)
}

/// What a beam is worth in each direction.
fn beam_worths(game: &Mansion, me: &Player) -> [f32; 8] {
    let (pos, lens) = (me.body.pos, game.loadout.flashlight(&game.rules));
    let boos = game.swarm.foremost().map(|boo| (boo.pos, 1.0));
    let ghosts = game.ghosts.iter().map(|ghost| match ghost.kind {
        _ if ghost.shrugs_off_light_from(pos) => (ghost.pos, 0.0),
        Kind::Lurker | Kind::Leech => (ghost.pos, 4.0),
        _ => (ghost.pos, 2.5),
    });
    let giant = game
        .giant
        .iter()
        .filter(|giant| giant.stance != Stance::Roaring)
        .map(|giant| (giant.pos, 9.0));

    let fallen = game.fallen().map(|friend| (friend.body.pos, 8.0));
    let targets = boos
        .chain(ghosts)
        .chain(giant)
        .chain(fallen)
        .chain(game.dark_candles().map(|at| (at, 1.5)));

    let least_cosine = libm::cosf(lens.angle_degrees.to_radians() / 2.0);
    let mut worths = [0.0; 8];
    for (at, worth) in targets.filter(|(at, _)| at.distance(pos) < lens.depth_px) {
        if !game.floor.walls.shade(pos, at) {
            let way = (at - pos).normalize_or_zero();
            let urgency = 110.0 / (at.distance(pos) + 30.0);
            for aim in (0..8).filter(|&aim| compass_direction(aim).dot(way) >= least_cosine) {
                worths[aim] += worth * urgency;
            }
        }
    }
    worths
}
