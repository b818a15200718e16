//! How each kind of ghost hunts.

use glam::Vec2;

use super::{
    Mansion,
    candles::Candle,
    ghosts::{Doing, Ghost, Kind},
};
use crate::{
    modes::mansion::cues,
    sim::{Scratch, per_tick, ticks},
};

/// A ghost that passes walls and is left this far behind gives up.
const LOST_PX: f32 = 1500.0;
/// A lit glutton goes on at this share of its speed.
const GLUTTON_IN_LIGHT: f32 = 0.55;
/// A leech backs off from anyone nearer than this share of its reach, at this share of its speed.
const LEECH_KEEPS: f32 = 0.85;
const LEECH_BACKS_OFF: f32 = 0.6;
const DRAIN_CUE_EVERY_TICKS: u32 = 30;
const SNUFF_TICKS: u32 = 40;
const SNUFF_REACH_PX: f32 = 16.0;
/// A snuffer smells a candle from this far.
const SNUFFER_SMELLS_PX: f32 = 800.0;

impl Mansion {
    pub fn follow_habit(&mut self, ghost: &mut Ghost, scratch: &mut Scratch) {
        if matches!(
            ghost.doing,
            Doing::Appearing | Doing::Stunned | Doing::Dizzy
        ) {
            if ghost.ticks_left > 0 {
                return;
            }
            ghost.doing = Doing::Hunting;
        }
        let nearest = self.nearest_player(ghost.pos);
        let prey = self.players[nearest].body.pos;
        let speed = per_tick(ghost.kind.rules(&self.rules).speed_px_per_s);
        match ghost.kind {
            Kind::Lurker => self.lurk(ghost, prey, speed),
            Kind::Glutton if ghost.is_lit => drift(ghost, prey, speed * GLUTTON_IN_LIGHT),
            Kind::Glutton | Kind::Morsel => drift(ghost, prey, speed),
            Kind::Dasher => self.dash(ghost, prey, speed, scratch),
            Kind::Mirror => self.carry_mirror(ghost, prey, speed),
            Kind::Leech => self.leech(ghost, nearest, speed, scratch),
            Kind::Snuffer => self.snuff(ghost, nearest, speed, scratch),
        }
        if ghost.pos.distance(prey) > LOST_PX {
            ghost.doing = Doing::Gone;
        }
    }

    /// A walker that the flow field no longer reaches gives up.
    fn walk_to(&self, ghost: &mut Ghost, prey: Vec2, speed: f32) {
        match self.flow.waypoint(&self.floor, ghost.pos, prey) {
            Some(waypoint) => drift(ghost, waypoint, speed),
            None => ghost.doing = Doing::Gone,
        }
    }

    fn lurk(&self, ghost: &mut Ghost, prey: Vec2, speed: f32) {
        let least = libm::cosf(self.rules.lurker.watched_within_degrees.to_radians());
        let is_watched = self.standing().any(|player| {
            let to_ghost = (ghost.pos - player.body.pos).normalize_or_zero();
            player.body.facing.dot(to_ghost) >= least
                && !self.floor.walls.shade(player.body.pos, ghost.pos)
        });
        ghost.doing = if is_watched {
            Doing::Watched
        } else {
            Doing::Hunting
        };
        if !is_watched {
            self.walk_to(ghost, prey, speed);
        }
    }

    /// It turns more slowly than Mario can run round it.
    fn carry_mirror(&self, ghost: &mut Ghost, prey: Vec2, speed: f32) {
        let turn = per_tick(self.rules.mirror.turns_degrees_per_s.to_radians());
        let facing = ghost
            .facing
            .rotate_towards((prey - ghost.pos).normalize_or(ghost.facing), turn);
        let is_head_on = facing.dot((prey - ghost.pos).normalize_or_zero()) > 0.7;
        self.walk_to(ghost, prey, if is_head_on { speed } else { speed / 3.0 });
        ghost.facing = facing.normalize_or(Vec2::X);
    }

    fn dash(&self, ghost: &mut Ghost, prey: Vec2, speed: f32, scratch: &mut Scratch) {
        let rules = &self.rules.dasher;
        match (ghost.doing, ghost.ticks_left) {
            (Doing::Aiming, 0) => {
                ghost.begin(Doing::Dashing, ticks(rules.dash_px / rules.dash_px_per_s));
                scratch.cue(cues::DASH, ghost.pos);
            }
            (Doing::Aiming, _) => {}
            (Doing::Dashing, 0) => ghost.begin(Doing::Dizzy, ticks(rules.dizzy_s)),
            (Doing::Dashing, _) => ghost.pos += ghost.facing * per_tick(rules.dash_px_per_s),
            _ => {
                drift(ghost, prey, speed);
                if ghost.pos.distance(prey) < rules.aims_from_px {
                    ghost.begin(Doing::Aiming, ticks(rules.aims_for_s));
                    scratch.cue(cues::DASH_AIM, ghost.pos);
                }
            }
        }
    }

    fn leech(&mut self, ghost: &mut Ghost, victim: usize, speed: f32, scratch: &mut Scratch) {
        let (prey, rules) = (self.players[victim].body.pos, &self.rules.leech);
        let distance = ghost.pos.distance(prey);
        if distance > rules.reach_px || self.floor.walls.shade(prey, ghost.pos) {
            ghost.doing = Doing::Hunting;
            return self.walk_to(ghost, prey, speed);
        }
        ghost.doing = Doing::Draining;
        ghost.facing = (prey - ghost.pos).normalize_or(ghost.facing);
        let back = ghost.pos - ghost.facing * speed * LEECH_BACKS_OFF;
        let is_on_its_way = self
            .flow
            .steps_from(&self.floor, self.floor.level.cell_at(back))
            .is_some();
        if distance < rules.reach_px * LEECH_KEEPS && is_on_its_way && self.floor.is_open_at(back) {
            ghost.pos = back;
        }
        self.players[victim]
            .torch
            .battery
            .lose(per_tick(rules.drain_per_s));
        if self.night_ticks.is_multiple_of(DRAIN_CUE_EVERY_TICKS) {
            scratch.cue(cues::DRAIN, ghost.pos);
        }
    }

    /// It goes for the nearest flame. With no candle about, that is a torch's.
    fn snuff(&mut self, ghost: &mut Ghost, victim: usize, speed: f32, scratch: &mut Scratch) {
        let distance = |index: &usize| self.floor.candles[*index].distance(ghost.pos);
        let burning = (0..self.candles.all.len()).filter(|&index| self.candles.all[index].burns());
        let candle = burning
            .filter(|index| distance(index) < SNUFFER_SMELLS_PX)
            .min_by_key(|index| distance(index).to_bits());
        let goal = candle.map_or(self.players[victim].body.pos, |index| {
            self.floor.candles[index] - Vec2::Y * 20.0
        });
        if ghost.pos.distance(goal) > SNUFF_REACH_PX {
            ghost.doing = Doing::Hunting;
            return drift(ghost, goal, speed);
        }
        match (candle, ghost.doing, ghost.ticks_left) {
            (Some(index), Doing::Snuffing, 0) => self.put_out(index, Candle::Dark, scratch),
            (Some(_), Doing::Snuffing, _) => {}
            (Some(_), ..) => ghost.begin(Doing::Snuffing, SNUFF_TICKS),
            (None, ..) => {
                self.players[victim].torch.battery.lose(1.0);
                ghost.doing = Doing::Gone;
                scratch.cue(cues::CANDLE_OUT, ghost.pos);
            }
        }
    }
}

fn drift(ghost: &mut Ghost, goal: Vec2, speed: f32) {
    ghost.facing = (goal - ghost.pos).normalize_or(ghost.facing);
    ghost.pos = ghost.pos.move_towards(goal, speed);
}
