//! The enemies: how each moves, and what happens when one meets Mario or a shell.

use glam::{IVec2, Vec2, ivec2};

use super::World;
use crate::{
    modes::rooftops::{
        TILE,
        body::Body,
        bounds::{Bounds, cell_at},
        cues,
        foe::{Doing, Foe, IMP_OUT_TICKS, IMP_WARNING_TICKS, Species},
        terrain::Kind,
        things::What,
    },
    sim::{Cue, Scratch, ticks},
};

const SQUASHED_TICKS: u32 = 28;
/// A shell that has just stopped or set off ignores the foot that did it.
const SHELL_GRACE_TICKS: u32 = 14;
const KNOCK_PX_PER_S: Vec2 = Vec2::new(90.0, -380.0);
/// An imp stays down while Mario is this near its chimney.
const IMP_SHY_WITHIN_PX: i32 = 44;
const IMP_PX_PER_TICK: u32 = 2;

impl World {
    /// The enemy that a thing of the course wakes as, if it is one.
    pub(super) fn foe(&self, index: u16) -> Option<Foe> {
        let thing = self.course.thing(index);
        let (species, feet) = match &thing.what {
            What::Foe(species) => (*species, thing.bounds.feet()),
            What::Bat(route) => (
                Species::Bat,
                route
                    .at(self.clock, self.rules.enemies.bat_px_per_s)
                    .as_ivec2(),
            ),
            _ => return None,
        };
        let size = if species == Species::Imp {
            species.size().with_y(0)
        } else {
            species.size()
        };
        Some(Foe {
            thing: index,
            species,
            doing: Doing::Roaming,
            ticks: 0,
            body: Body::new(feet, size),
            heading: if self.mario.body.feet.x > feet.x {
                1
            } else {
                -1
            },
        })
    }

    pub(super) fn move_foes(&mut self, scratch: &mut Scratch) {
        for index in 0..self.foes.len() {
            let mut foe = self.foes[index];
            foe.ticks += 1;
            match (foe.doing, foe.species) {
                (Doing::Squashed, _) => {}
                (Doing::Knocked, _) => foe.body.tumble(),
                (Doing::Hiding, _) => self.walk(&mut foe, 0.0),
                (Doing::Sliding, _) => self.slide(&mut foe, scratch),
                (_, Species::Rat) => self.walk(&mut foe, self.rules.enemies.rat_px_per_s),
                (_, Species::Snail) => self.walk(&mut foe, self.rules.enemies.snail_px_per_s),
                (_, Species::Bat) => self.fly(&mut foe),
                (_, Species::Imp) => self.peek(&mut foe),
                (_, Species::Boo) => self.haunt(&mut foe, scratch),
            }
            self.foes[index] = foe;
        }
        self.foes.retain(|foe| {
            let is_flat = foe.doing == Doing::Squashed && foe.ticks > SQUASHED_TICKS;
            !is_flat
                && (foe.species == Species::Boo || !self.terrain.is_in_the_pit(foe.body.bounds()))
        });
    }

    /// It turns at walls, edges and spikes.
    fn walk(&self, foe: &mut Foe, speed: f32) {
        foe.body.velocity.x = speed * foe.heading as f32;
        let stops = foe.body.roam(&self.terrain);
        let ahead = cell_at(foe.body.feet + IVec2::X * foe.heading * foe.body.size.x / 2);
        let is_at_edge = !self.terrain.kind(ahead).is_floor()
            || self.terrain.kind(ahead - IVec2::Y) == Kind::Spikes;
        if speed > 0.0 && (stops.wall || (stops.floor && is_at_edge)) {
            foe.heading = -foe.heading;
        }
    }

    fn slide(&mut self, shell: &mut Foe, scratch: &mut Scratch) {
        shell.body.velocity.x = self.rules.enemies.shell_px_per_s * shell.heading as f32;
        if shell.body.roam(&self.terrain).wall {
            let nose =
                shell.body.feet + ivec2(shell.heading * (shell.body.size.x / 2 + 1), -TILE / 4);
            self.strike(cell_at(nose), true, scratch);
            shell.heading = -shell.heading;
        }
        self.knock_out(
            shell.body.bounds(),
            shell.heading,
            Some(shell.thing),
            scratch,
        );
    }

    fn fly(&self, bat: &mut Foe) {
        if let Some(moved) = self.foe(bat.thing) {
            bat.body.feet = moved.body.feet;
        }
        if bat.body.feet.x != bat.body.before.x {
            bat.heading = (bat.body.feet.x - bat.body.before.x).signum();
        }
    }

    fn peek(&self, imp: &mut Foe) {
        let round = ticks(self.rules.enemies.imp_every_s);
        let to_mario = self.mario.body.feet - imp.body.feet;
        let is_shy = to_mario.x.abs() < IMP_SHY_WITHIN_PX && to_mario.y.abs() < 2 * TILE;
        imp.ticks %= round;
        if is_shy && imp.is_about_to_rise(round) {
            imp.ticks = round - IMP_OUT_TICKS - IMP_WARNING_TICKS;
        }
        let out_for = (imp.ticks + IMP_OUT_TICKS).saturating_sub(round);
        let height = out_for.min(IMP_OUT_TICKS - out_for) * IMP_PX_PER_TICK;
        imp.body.size.y = (height as i32).min(Species::Imp.size().y);
        imp.heading = if to_mario.x > 0 { 1 } else { -1 };
    }

    fn haunt(&self, boo: &mut Foe, scratch: &mut Scratch) {
        let (rules, centre) = (&self.rules.enemies, boo.body.centre());
        let to_mario = self.mario.body.centre() - centre;
        boo.heading = if to_mario.x > 0.0 { 1 } else { -1 };
        if self.lights(centre) {
            if boo.doing == Doing::Roaming {
                scratch.cue(Cue::Startled, centre);
            }
            boo.doing = Doing::Frozen;
            return;
        }
        boo.doing = Doing::Roaming;
        if to_mario.length() < rules.boo_notices_px {
            boo.body.velocity = to_mario.normalize_or_zero() * rules.boo_px_per_s;
            let stride = boo.body.stride();
            boo.body.feet += stride;
        }
    }

    /// Defeats all but boos within `bounds`, and says whether there were any.
    pub(super) fn knock_out(
        &mut self,
        bounds: Bounds,
        heading: i32,
        spared: Option<u16>,
        scratch: &mut Scratch,
    ) -> bool {
        let mut has_hit = false;
        for foe in &mut self.foes {
            if foe.species != Species::Boo && Some(foe.thing) != spared && foe.touches(bounds) {
                foe.begin(Doing::Knocked);
                foe.body.velocity = KNOCK_PX_PER_S * Vec2::new(heading as f32, 1.0);
                self.inventory.score += u64::from(self.rules.points.enemy);
                scratch.cue(cues::KICKED, foe.body.centre());
                has_hit = true;
            }
        }
        has_hit
    }

    pub(super) fn meet_foes(&mut self, scratch: &mut Scratch) {
        // As he was before the first bounce, so that landing on two at once defeats both.
        let mario = self.mario.body;
        for index in 0..self.foes.len() {
            let foe = &mut self.foes[index];
            let is_shell = matches!(foe.doing, Doing::Hiding | Doing::Sliding);
            if !foe.touches(mario.bounds()) || (is_shell && foe.ticks < SHELL_GRACE_TICKS) {
                continue;
            }
            let came_from_above = mario.before.y <= foe.body.before.y - foe.body.size.y / 2;
            if foe.doing == Doing::Hiding {
                foe.heading = if foe.body.feet.x >= mario.feet.x {
                    1
                } else {
                    -1
                };
                foe.begin(Doing::Sliding);
                scratch.cue(cues::KICKED, foe.body.centre());
            } else if foe.species == Species::Boo || !came_from_above {
                self.hurt(scratch);
            } else if mario.velocity.y >= 0.0 {
                foe.body.velocity = Vec2::ZERO;
                foe.begin(match foe.species {
                    Species::Snail => Doing::Hiding,
                    Species::Bat => Doing::Knocked,
                    _ => Doing::Squashed,
                });
                self.inventory.score +=
                    u64::from(if is_shell { 0 } else { self.rules.points.enemy });
                scratch.cue(cues::STOMPED, mario.feet.as_vec2());
                self.mario.bounce(&self.rules.jump);
            }
        }
    }
}
