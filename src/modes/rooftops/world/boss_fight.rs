//! What the boss and Mario do to each other.

use super::World;
use crate::{
    modes::rooftops::{
        body::Body,
        boss::{Act, Boss, CRUMBLE_TICKS},
        cues,
    },
    sim::Scratch,
};

impl World {
    pub(super) fn fight_boss(&mut self, scratch: &mut Scratch) {
        let Some(mut boss) = self.boss.take() else {
            return;
        };
        let mario = self.mario.body;
        if self.area.bounds.overlaps(boss.arena) {
            let is_lit = self.lights(boss.body.centre());
            boss.perform(mario.feet, is_lit, &self.rules.boss, scratch);
        }
        boss.embers.retain_mut(|ember| {
            ember.tumble();
            let has_landed = ember.feet.y >= boss.arena.max.y;
            if has_landed {
                scratch.cue(cues::FIZZLED, ember.centre());
            }
            !has_landed
        });

        let touches = |body: &Body| body.bounds().overlaps(mario.bounds());
        let is_landing =
            mario.velocity.y > 0.0 && mario.before.y <= boss.body.feet.y - boss.body.size.y / 2;
        if boss.embers.iter().any(touches) || (boss.is_dangerous() && touches(&boss.body)) {
            self.hurt(scratch);
        } else if boss.act == Act::Stone && is_landing && touches(&boss.body) {
            self.stomp_boss(&mut boss, scratch);
        }
        self.terrain.gates_are_open = boss.act == Act::Crumbling && boss.ticks > CRUMBLE_TICKS;
        self.boss = Some(boss).filter(|_| !self.terrain.gates_are_open);
    }

    fn stomp_boss(&mut self, boss: &mut Boss, scratch: &mut Scratch) {
        self.mario.bounce(&self.rules.jump);
        boss.stomps_left -= 1;
        boss.begin(if boss.stomps_left > 0 {
            Act::Reeling
        } else {
            Act::Crumbling
        });
        scratch.cue(cues::CRACKED, boss.body.centre());
        if boss.stomps_left == 0 {
            boss.embers.clear();
            self.inventory.score += u64::from(self.rules.points.boss);
            scratch.cue(cues::CRUMBLED, boss.body.centre());
        }
    }
}
