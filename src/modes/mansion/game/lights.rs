//! Every triangle of light in the house. Upgrades only change these or add to them: the same list
//! is tested for hits and handed to the renderer.

use std::f32::consts::TAU;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{player::Player, sieve::Sieve};
use crate::{
    modes::mansion::{
        MOST_PLAYERS,
        rules::Rules,
        upgrades::{Loadout, Upgrade},
    },
    sim::{Beam, FlashlightRules, Walls, ticks},
};

/// Four players with every upgrade and evolution at dawn have fewer triangles.
const ROOM_FOR_SHINES: usize = 384;
const FLASH_SIDES: u32 = 10;
/// Afterglows that set each other off stop at this many.
const MOST_FLASHES: usize = 8;
const FLASH_TICKS: u32 = 14;
const FLASH_GROWS_TICKS: u32 = 7;
const LANTERN_DEGREES: f32 = 42.0;
const LANTERN_TURN_TICKS: u32 = 150;
const LANTERN_POWER: f32 = 1.3;
const REAR_LAMP_POWER: f32 = 1.6;

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Shine {
    pub beam: Beam,
    /// Ticks' worth of light in each tick.
    pub power: f32,
    /// How bright it looks, from 0 to 1.
    pub glare: f32,
    pub is_flash: bool,
    /// The player that it moves with.
    pub holder: Option<u8>,
    bounds: [Vec2; 2],
}

impl Shine {
    pub fn new(beam: Beam, power: f32) -> Self {
        Self {
            beam,
            power,
            glare: 1.0,
            is_flash: false,
            holder: None,
            bounds: beam.bounds(),
        }
    }

    pub fn dimmed(self, glare: f32) -> Self {
        Self { glare, ..self }
    }

    pub fn flashing(self, glare: f32) -> Self {
        Self {
            is_flash: true,
            ..self.dimmed(glare)
        }
    }

    pub fn held_by(self, seat: u8) -> Self {
        Self {
            holder: Some(seat),
            ..self
        }
    }
}

/// A ring of triangles that grows from a point, and is gone in a moment.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Flash {
    pos: Vec2,
    radius_px: f32,
    power: f32,
    age: u32,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Lantern {
    pub pos: Vec2,
    pub ticks_left: u32,
}

/// The light at a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lit {
    pub power: f32,
    pub from: Vec2,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Lights {
    pub shines: Vec<Shine>,
    pub lanterns: Vec<Lantern>,
    flashes: Vec<Flash>,
    /// Around all the shines.
    bounds: [Vec2; 2],
    #[serde(skip)]
    sieve: Sieve,
}

fn is_within([min, max]: [Vec2; 2], pos: Vec2) -> bool {
    (pos.x >= min.x) & (pos.x <= max.x) & (pos.y >= min.y) & (pos.y <= max.y)
}

impl Lights {
    /// With room for every upgrade's light at once.
    pub fn new() -> Self {
        let lanterns = usize::from(Upgrade::Lantern.top_rank()) * MOST_PLAYERS + 1;
        Self {
            shines: Vec::with_capacity(ROOM_FOR_SHINES),
            lanterns: Vec::with_capacity(lanterns),
            flashes: Vec::with_capacity(MOST_FLASHES),
            bounds: [Vec2::ZERO; 2],
            sieve: Sieve::with_room_for(ROOM_FOR_SHINES),
        }
    }

    /// A flash that the rules promise, which may push out the oldest.
    pub fn flash(&mut self, pos: Vec2, radius_px: f32, power: f32) {
        if !self.has_room_to_flash() {
            self.flashes.remove(0);
        }
        self.flashes.push(Flash {
            pos,
            radius_px,
            power,
            age: 0,
        });
    }

    pub fn has_room_to_flash(&self) -> bool {
        self.flashes.len() < MOST_FLASHES
    }

    /// The oldest goes out if there would be more than `most`.
    pub fn place_lantern(&mut self, pos: Vec2, most: usize, rules: &Rules) {
        let ticks_left = ticks(rules.upgrades.lantern_burns_s);
        self.lanterns.push(Lantern { pos, ticks_left });
        self.lanterns
            .drain(..self.lanterns.len().saturating_sub(most));
    }

    /// Begins this tick's triangles with the upgrades'. `power` is that of a plain beam.
    pub fn step(&mut self, players: &[Player], loadout: &Loadout, rules: &Rules, power: f32) {
        self.flashes.retain(|flash| flash.age < FLASH_TICKS);
        self.lanterns.retain(|lantern| lantern.ticks_left > 0);
        self.shines.clear();
        for (index, player) in (0..)
            .zip(players)
            .filter(|(_, player)| player.is_standing())
        {
            let held = |beam, power| Shine::new(beam, power).held_by(index);
            let [main, left, right, rear] = torch_beams(player, loadout, rules);
            if player.torch.is_on {
                self.shines.push(held(main, power));
                if loadout.has(Upgrade::Prism) {
                    self.shines.extend([held(left, power), held(right, power)]);
                }
            }
            if loadout.has(Upgrade::RearLamp) {
                self.shines
                    .push(held(rear, power * REAR_LAMP_POWER).dimmed(0.45));
            }
        }
        for lantern in &mut self.lanterns {
            lantern.ticks_left -= 1;
            let turn = (lantern.ticks_left % LANTERN_TURN_TICKS) as f32 / LANTERN_TURN_TICKS as f32;
            for facing in [1.0, -1.0].map(|side| Vec2::from_angle(-turn * TAU) * side) {
                let depth_px = rules.upgrades.lantern_px;
                let beam = cone(lantern.pos, facing, LANTERN_DEGREES, depth_px);
                self.shines
                    .push(Shine::new(beam, power * LANTERN_POWER).dimmed(0.6));
            }
        }
        for flash in &mut self.flashes {
            flash.age += 1;
            let reach = flash.radius_px
                * (flash.age as f32 / FLASH_GROWS_TICKS as f32)
                    .min(1.0)
                    .sqrt();
            let glare = 0.8 - 0.7 * flash.age as f32 / FLASH_TICKS as f32;
            for beam in ring(flash.pos, reach, FLASH_SIDES) {
                self.shines
                    .push(Shine::new(beam, power * flash.power).flashing(glare));
            }
        }
    }

    /// Once all of this tick's triangles are in the list.
    pub fn settle(&mut self) {
        let corners = self.shines.iter().flat_map(|shine| shine.bounds);
        self.bounds = [
            corners.clone().fold(Vec2::MAX, Vec2::min),
            corners.fold(Vec2::MIN, Vec2::max),
        ];
        self.sift();
    }

    /// Works out what a snapshot leaves out.
    pub fn sift(&mut self) {
        let boxes = self.shines.iter().map(|shine| shine.bounds);
        self.sieve.fill(self.bounds, boxes);
    }

    /// Each beam that has `pos` in its triangle and no wall in the way.
    #[inline]
    pub fn reaching(&self, pos: Vec2, walls: &Walls) -> impl Iterator<Item = &Shine> {
        let near = self.sieve.near(pos);
        near.map(|index| &self.shines[index])
            .filter(move |shine| is_within(shine.bounds, pos) && shine.beam.reaches(pos, walls))
    }

    /// Beams that cross add up.
    #[inline]
    pub fn at(&self, pos: Vec2, walls: &Walls) -> Option<Lit> {
        if !is_within(self.bounds, pos) {
            return None;
        }
        let lit = self.reaching(pos, walls).map(|shine| Lit {
            power: shine.power,
            from: shine.beam.0[0],
        });
        lit.reduce(|a, b| Lit {
            power: a.power + b.power,
            ..a
        })
    }
}

/// Triangles that make a regular polygon.
pub fn ring(centre: Vec2, radius_px: f32, sides: u32) -> impl Iterator<Item = Beam> {
    let rim = move |nth: u32| {
        centre + Vec2::from_angle((nth % sides) as f32 * TAU / sides as f32) * radius_px
    };
    (0..sides).map(move |nth| Beam([centre, rim(nth + 1), rim(nth)]))
}

pub fn cone(apex: Vec2, facing: Vec2, angle_degrees: f32, depth_px: f32) -> Beam {
    let lens = FlashlightRules {
        angle_degrees,
        depth_px,
        halo_px: 0.0,
    };
    Beam::new(apex, facing, &lens)
}

/// The main beam, the prism's two and the rear lamp's.
fn torch_beams(player: &Player, loadout: &Loadout, rules: &Rules) -> [Beam; 4] {
    let (pos, facing) = (player.body.pos, player.body.facing);
    let FlashlightRules {
        angle_degrees,
        depth_px,
        ..
    } = loadout.flashlight(rules);
    // A wider triangle is no deeper at its corners than the plain one, or it would be longer too.
    let slant = |degrees: f32| libm::cosf(degrees.to_radians() / 2.0);
    let shortening = (slant(angle_degrees) / slant(rules.flashlight.angle_degrees)).sqrt();
    let main = cone(pos, facing, angle_degrees, depth_px * shortening);

    let rear_share = 0.3 + loadout.times(Upgrade::RearLamp, rules.upgrades.rear_lamp_share);
    let rear_px = depth_px * shortening * rear_share.min(1.0);
    let rear = cone(pos, -facing, angle_degrees, rear_px);
    let side_degrees = 6.0 + loadout.times(Upgrade::Prism, rules.upgrades.prism_degrees);
    let [left, right] = [-1.0, 1.0].map(|side: f32| {
        let turn = side * ((angle_degrees + side_degrees) / 2.0 + 16.0).to_radians();
        let way = Vec2::from_angle(turn).rotate(facing);
        cone(pos, way, side_degrees, depth_px * 0.85)
    });
    [main, left, right, rear]
}
