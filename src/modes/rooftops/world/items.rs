//! Coins, blocks and what comes out of them, and Mario's fireballs.

use glam::{IVec2, Vec2, ivec2};
use serde::Serialize;

use super::World;
use crate::{
    modes::rooftops::{TILE, body::Body, bounds::cell_bounds, cues, mario::Power, terrain::Kind},
    sim::Scratch,
};

pub const SPROUT_TICKS: u32 = 30;
const ITEM_SIZE: IVec2 = ivec2(22, 26);
const FIREBALL_SIZE: IVec2 = ivec2(10, 10);
const MOST_ITEMS: usize = 16;
const MOST_LIVES: u32 = 99;
/// Spikes fill only the bottom of their cell, and spare its sides.
const SPIKES_INSET: IVec2 = ivec2(6, 10);

/// What a player carries from level to level.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Inventory {
    pub score: u64,
    pub coins: u32,
    pub bricks: u32,
    pub moonstones: u32,
    pub lives: u32,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Item {
    /// A mushroom gives `Big` and a flower `Fire`.
    pub gives: Power,
    pub body: Body,
    pub ticks: u32,
}

impl World {
    /// A knock on a cell, from a head or a shell.
    pub(super) fn strike(&mut self, cell: IVec2, can_smash: bool, scratch: &mut Scratch) {
        let (kind, block) = (self.terrain.kind(cell), cell_bounds(cell));
        let above = block.moved(IVec2::NEG_Y * TILE);
        let smashes = kind == Kind::Brick && can_smash;
        if kind.answers_a_knock() {
            scratch.cue(
                if smashes { cues::SMASHED } else { cues::BUMPED },
                block.centre(),
            );
            self.knock_out(above, self.mario.facing, None, scratch);
        }
        match kind {
            Kind::Brick if smashes => self.inventory.bricks += 1,
            Kind::CoinBlock => self.earn_coin(above.centre(), scratch),
            Kind::PowerBlock => self.sprout(above.feet(), scratch),
            _ => return,
        }
        self.terrain.spend(cell);
    }

    fn sprout(&mut self, feet: IVec2, scratch: &mut Scratch) {
        let mut item = Item {
            gives: Power::Fire,
            body: Body::new(feet, ITEM_SIZE),
            ticks: 0,
        };
        if self.mario.power == Power::Small {
            item.gives = Power::Big;
            item.body.velocity.x = self.rules.items.mushroom_px_per_s * self.mario.facing as f32;
        }
        if self.items.len() == MOST_ITEMS {
            self.items.remove(0);
        }
        self.items.push(item);
        scratch.cue(cues::SPROUTED, item.body.centre());
    }

    fn earn_coin(&mut self, pos: Vec2, scratch: &mut Scratch) {
        self.inventory.coins += 1;
        self.inventory.score += u64::from(self.rules.points.coin);
        scratch.cue(cues::COIN, pos);
        if self
            .inventory
            .coins
            .is_multiple_of(self.rules.mario.coins_per_life)
        {
            self.earn_life(scratch);
        }
    }

    pub(super) fn earn_life(&mut self, scratch: &mut Scratch) {
        self.inventory.lives = (self.inventory.lives + 1).min(MOST_LIVES);
        scratch.cue(cues::EXTRA_LIFE, self.mario.body.centre());
    }

    pub(super) fn touch_tiles(&mut self, scratch: &mut Scratch) {
        let mario = self.mario.body.bounds();
        for cell in mario.cells() {
            match self.terrain.kind(cell) {
                Kind::Coin => {
                    self.terrain.spend(cell);
                    self.earn_coin(cell_bounds(cell).centre(), scratch);
                }
                Kind::Spikes => {
                    let spikes = cell_bounds(cell)
                        .grown(-SPIKES_INSET)
                        .moved(SPIKES_INSET.with_x(0));
                    if spikes.overlaps(mario) {
                        self.hurt(scratch);
                    }
                }
                _ => {}
            }
        }
    }

    pub(super) fn move_items(&mut self, scratch: &mut Scratch) {
        self.items.retain_mut(|item| {
            item.ticks += 1;
            if item.ticks > SPROUT_TICKS && item.body.roam(&self.terrain).wall {
                item.body.velocity.x *= -1.0;
            }
            let is_taken = item.ticks > SPROUT_TICKS / 2
                && item.body.bounds().overlaps(self.mario.body.bounds());
            if is_taken {
                self.mario.power = self.mario.power.max(item.gives);
                self.inventory.score += u64::from(self.rules.points.power_up);
                scratch.cue(cues::GREW, item.body.centre());
            }
            !is_taken && !self.terrain.is_in_the_pit(item.body.bounds())
        });
    }

    pub(super) fn throw_fireball(&mut self, scratch: &mut Scratch) {
        let rules = &self.rules.items;
        if self.mario.power == Power::Fire
            && self.fireballs.len() < rules.fireballs_at_once as usize
        {
            let mut ball = Body::new(self.mario.body.centre().as_ivec2(), FIREBALL_SIZE);
            ball.velocity.x = rules.fireball_px_per_s * self.mario.facing as f32;
            self.fireballs.push(ball);
            scratch.cue(cues::THREW, ball.centre());
        }
    }

    pub(super) fn move_fireballs(&mut self, scratch: &mut Scratch) {
        let mut balls = std::mem::take(&mut self.fireballs);
        balls.retain_mut(|ball| {
            let stops = ball.roam(&self.terrain);
            if stops.floor {
                ball.velocity.y = -self.rules.items.fireball_bounce_px_per_s;
            }
            let reach = ball.bounds().grown(IVec2::splat(4));
            let is_spent = stops.wall
                || self.knock_out(reach, ball.velocity.x.signum() as i32, None, scratch)
                || self
                    .boss
                    .as_ref()
                    .is_some_and(|boss| boss.body.bounds().overlaps(reach));
            if is_spent {
                scratch.cue(cues::FIZZLED, ball.centre());
            }
            !is_spent && self.view().overlaps(reach)
        });
        self.fireballs = balls;
    }
}
