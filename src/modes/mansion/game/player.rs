//! The players: walking, the torch and what it can be fitted with, being hurt and being revived.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Mansion;
use crate::{
    modes::mansion::{cues, upgrades::Upgrade},
    sim::{Beam, Buttons, Command, Cue, Scratch, Torch, Walker, per_tick, ticks},
};

/// The players stay this close together, so that one screen holds them all.
const TETHER_PX: Vec2 = Vec2::new(1160.0, 590.0);
/// Whoever stays this near to one spot is staying put.
const SAME_SPOT_PX: f32 = 80.0;
const FLARE_POWER: f32 = 8.0;
const STROBE_POWER: f32 = 9.0;
const LANTERN_WAIT_TICKS: u32 = 240;

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Player {
    pub body: Walker,
    pub torch: Torch,
    pub hearts: u32,
    /// Ticks for which nothing can hurt him.
    pub safe_ticks: u32,
    pub fallen_ticks: u32,
    /// Ticks of a friend's light that he has had since he fell.
    pub revival_ticks: u32,
    /// Ticks until the strobe and the next lantern are ready.
    pub strobe_wait: u32,
    pub lantern_wait: u32,
    pub ticks_on_the_spot: u32,
    spot: Vec2,
    pub last_command: Command,
}

impl Player {
    pub fn new(pos: Vec2, hearts: u32) -> Self {
        Self {
            body: Walker::at(pos),
            torch: Torch::FULL,
            hearts,
            safe_ticks: 0,
            fallen_ticks: 0,
            revival_ticks: 0,
            strobe_wait: 0,
            lantern_wait: 0,
            ticks_on_the_spot: 0,
            spot: pos,
            last_command: Command::default(),
        }
    }

    pub fn is_standing(&self) -> bool {
        self.hearts > 0
    }
}

impl Mansion {
    pub fn standing(&self) -> impl Iterator<Item = &Player> + Clone {
        self.players.iter().filter(|player| player.is_standing())
    }

    pub fn fallen(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| !player.is_standing())
    }

    pub fn is_anyone_hurt(&self) -> bool {
        let most_hearts = self.loadout.hearts(&self.rules);
        self.standing().any(|player| player.hearts < most_hearts)
    }

    /// While his torch is on.
    pub fn main_beam(&self, seat: usize) -> Option<Beam> {
        let is_on = self.players.get(seat)?.torch.is_on;
        let mut shines = self.lights.shines.iter();
        let main = shines.find(|shine| shine.holder.map(usize::from) == Some(seat) && is_on);
        main.map(|shine| shine.beam)
    }

    /// From `pos` to the nearest standing player.
    pub fn clearance_px(&self, pos: Vec2) -> f32 {
        let distances = self.standing().map(|player| player.body.pos.distance(pos));
        distances.fold(f32::INFINITY, f32::min)
    }

    /// The index of the standing player nearest to `pos`.
    pub fn nearest_player(&self, pos: Vec2) -> usize {
        let rank = |&index: &usize| {
            let player = &self.players[index];
            (
                !player.is_standing(),
                player.body.pos.distance_squared(pos).to_bits(),
            )
        };
        (0..self.players.len()).min_by_key(rank).unwrap_or(0)
    }

    pub fn step_player(&mut self, index: usize, command: Command, scratch: &mut Scratch) {
        if !self.players[index].is_standing() {
            return self.lie_waiting(index, scratch);
        }
        let to = self.next_place(index, command.stride());
        let is_in_safe_room = self.candles.is_safe_at(to);
        let (player, battery) = (&mut self.players[index], self.loadout.battery(&self.rules));
        player.body.walk_to(to, scratch);
        player.body.turn(command);
        player.safe_ticks = player.safe_ticks.saturating_sub(1);
        player.ticks_on_the_spot += 1;
        if to.distance(player.spot) > SAME_SPOT_PX {
            (player.spot, player.ticks_on_the_spot) = (to, 0);
        }

        let cranked = self
            .loadout
            .times(Upgrade::Crank, self.rules.upgrades.crank_per_s);
        let gain_per_s = f32::from(player.body.walked_ticks > 0) * cranked
            + f32::from(is_in_safe_room) * self.rules.candles.recharge_per_s;
        player.torch.battery.gain(per_tick(gain_per_s), &battery);
        player
            .torch
            .step(command.buttons.has(Buttons::LIGHT), &battery, to, scratch);
        self.use_tools(index, command, scratch);
    }

    fn next_place(&self, index: usize, stride: Vec2) -> Vec2 {
        let from = self.players[index].body.pos;
        let mut wish = from + stride * per_tick(self.loadout.speed_px_per_s(&self.rules));
        for friend in &self.players {
            let (min, max) = (friend.body.pos - TETHER_PX, friend.body.pos + TETHER_PX);
            wish = wish.clamp(min.min(from), max.max(from));
        }
        if wish == from {
            from
        } else {
            self.floor.walk(from, wish - from)
        }
    }

    fn use_tools(&mut self, index: usize, command: Command, scratch: &mut Scratch) {
        let most_lanterns = usize::from(self.loadout.rank(Upgrade::Lantern)) * self.players.len();
        let (player, upgrades) = (&mut self.players[index], &self.rules.upgrades);
        let (pos, before) = (player.body.pos, player.last_command.buttons);
        let is_pressed = |button| command.buttons.has(button) && !before.has(button);
        if player.strobe_wait == 1 {
            scratch.cue(cues::STROBE_READY, pos);
        }
        player.strobe_wait = player.strobe_wait.saturating_sub(1);
        player.lantern_wait = player.lantern_wait.saturating_sub(1);
        if is_pressed(Buttons::ACTION)
            && self.loadout.has(Upgrade::Strobe)
            && player.strobe_wait == 0
        {
            player.strobe_wait = ticks(upgrades.strobe_charges_in_s);
            self.lights.flash(
                pos,
                130.0 + self.loadout.times(Upgrade::Strobe, upgrades.strobe_px),
                STROBE_POWER,
            );
            scratch.cue(cues::STROBE, pos);
        }
        if is_pressed(Buttons::FIRE) && most_lanterns > 0 && player.lantern_wait == 0 {
            player.lantern_wait = LANTERN_WAIT_TICKS;
            let place = self.place_for_lantern(index, pos);
            self.lights.place_lantern(place, most_lanterns, &self.rules);
            scratch.cue(cues::LANTERN, pos);
        }
    }

    fn lie_waiting(&mut self, index: usize, scratch: &mut Scratch) {
        let player = &mut self.players[index];
        let pos = player.body.pos;
        player.fallen_ticks += 1;
        let mut shines = self
            .lights
            .reaching(pos, self.floor.walls_unless(self.dawn.is_some()));
        player.revival_ticks += u32::from(shines.any(|shine| shine.holder.is_some()));
        drop(shines);
        if player.revival_ticks >= ticks(self.rules.mario.revived_after_s).max(1) {
            *player = Player {
                safe_ticks: ticks(self.rules.mario.safe_after_hit_s),
                ..Player::new(pos, 1)
            };
            self.lights
                .flash(pos, self.rules.mario.flare_px, FLARE_POWER);
            scratch.cue(cues::REVIVED, pos);
        }
    }

    /// Takes a heart, unless he is down or has just lost one.
    pub fn hurt(&mut self, index: usize, scratch: &mut Scratch) {
        let player = &mut self.players[index];
        if !player.is_standing() || player.safe_ticks > 0 {
            return;
        }
        let pos = player.body.pos;
        player.hearts -= 1;
        let longer_s = self
            .loadout
            .times(Upgrade::SoftBoots, self.rules.upgrades.soft_boots_safe_s);
        player.safe_ticks = ticks(self.rules.mario.safe_after_hit_s + longer_s).max(1);
        if player.is_standing() {
            self.lights
                .flash(pos, self.rules.mario.flare_px, FLARE_POWER);
            return scratch.cue(cues::HURT, pos);
        }
        player.torch.is_on = false;
        player.body = Walker::at(pos);
        let is_last = self.standing().next().is_none();
        scratch.cue(if is_last { Cue::Caught } else { cues::FALLEN }, pos);
    }

    /// Hurts whoever is within `reach_px` of `pos`.
    pub fn hurt_near(&mut self, pos: Vec2, reach_px: f32, scratch: &mut Scratch) {
        for index in 0..self.players.len() {
            if self.players[index].body.pos.distance(pos) <= reach_px {
                self.hurt(index, scratch);
            }
        }
    }
}
