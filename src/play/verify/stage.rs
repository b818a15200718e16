//! The scenes that are checked. They are laid out here, from the common sheets, so that no mode's
//! rules or levels can change them.

use std::f32::consts::TAU;

use glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2, vec3};

use crate::{
    render::{Quality, RenderOptions, Shortcuts, View},
    scene::{
        Align, Art, ArtOptions, Frame, Moment, Rect, Scene, Sheet, SwarmView, Viewport, palette,
    },
    sim::{
        Beam, FlashlightRules, Random, Wall,
        swarm::{Boo, Mood, Prey, Swarm, SwarmRules, SwarmScratch},
    },
};

pub const SCREEN: UVec2 = uvec2(384, 216);
/// At medium quality the picture is this small, so that the screen pass has to scale it.
const SCALED_PICTURE: UVec2 = uvec2(320, 180);
const FIELD: Vec2 = vec2(1280.0, 720.0);
/// On the room's top right corner, which has moonlight and a candle.
const CAMERA: IVec2 = ivec2(896, 0);
/// So far out that a shader with less than 32 bits of precision misses the beams' edges.
const FAR_CAMERA: IVec2 = ivec2(5008, 3008);
/// From the camera, as are all places below.
const MARIO: Vec2 = vec2(100.0, 120.0);
/// Left, top, width and height. On a grid of 8 px, no side runs through the centres of any
/// target's texels, where a whole row could tip over.
const PILLARS: [[f32; 4]; 2] = [[168.0, 88.0, 24.0, 24.0], [256.0, 104.0, 32.0, 96.0]];
/// Enough that changed records go up one by one, and not as a whole page.
const CROWD: usize = 5000;
const RULES: SwarmRules = SwarmRules {
    speed_px_per_s: 240.0,
    steers_every_ticks: 8,
    agility: 0.6,
    pull: 1.0,
    spread: 1.0,
    whirl: 0.0,
    ambush_share: 0.0,
    ambush_lead_px: 0.0,
    appear_s: 1.0,
    stun_s: 0.25,
    stunned_can_catch: false,
    light_banishes: false,
    banish_after_s: 0.25,
    catch_across_px: 0.0,
    catch_up_down_px: 0.0,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Set {
    /// Beams in all directions, among walls at all angles.
    Beams,
    /// Something for every pass and every layer of sprites.
    Room,
    /// A moving swarm that is large enough to be culled.
    Crowd { ticks: u32 },
}

impl Set {
    pub fn options(self, quality: Quality, shortcuts: Shortcuts) -> RenderOptions {
        RenderOptions {
            view: if self == Self::Beams {
                View::Beam
            } else {
                View::Final
            },
            shortcuts,
            ..RenderOptions::at(quality)
        }
    }
}

pub struct Stage {
    art: Art,
    few: Swarm,
    crowd: Swarm,
}

impl Stage {
    pub fn new() -> Self {
        let mut random = Random::new(1);
        let (mut few, mut crowd) = (Swarm::new(FIELD, 1), Swarm::new(FIELD, 1));
        // A ring, so that they look in every direction.
        for nth in 0..10 {
            let pos =
                CAMERA.as_vec2() + MARIO + facing(nth as f32 / 10.0 + 0.03) * vec2(88.0, 52.0);
            let mood = match nth {
                4 => Mood::appearing(nth, 20),
                _ => Mood::awake(nth * 97),
            };
            few.push(Boo::at_rest(pos.round(), mood));
        }
        for _ in 0..CROWD {
            crowd.push(Boo {
                pos: random.point_in(Vec2::ZERO, FIELD),
                velocity: random.direction() * 3.0,
                mood: Mood::awake(random.bits()),
            });
        }
        Self {
            art: Art::new(&ArtOptions::default()),
            few,
            crowd,
        }
    }

    pub fn scene(&mut self, set: Set, quality: Quality) -> Scene<'_> {
        match set {
            Set::Beams => self.beams(),
            Set::Room if quality == Quality::Medium => self.room(SCALED_PICTURE),
            Set::Room => self.room(SCREEN),
            Set::Crowd { ticks } => {
                let prey = Prey {
                    pos: CAMERA.as_vec2() + MARIO,
                    stride: Vec2::ZERO,
                    beam: None,
                };
                while self.crowd.tick() < ticks {
                    self.crowd.step(&RULES, &prey, &mut SwarmScratch::default());
                }
                self.floor(SCREEN, &self.crowd)
            }
        }
    }

    fn blank(&self, picture: UVec2, camera: IVec2) -> Scene<'_> {
        let viewport = Viewport {
            screen: SCREEN,
            picture,
            picture_scale: SCREEN.x as f32 / picture.x as f32,
            picture_origin: Vec2::ZERO,
            overlay_scale: 1.0,
            overlay_origin: Vec2::ZERO,
            overlay_bounds: Rect::new(Vec2::ZERO, SCREEN.as_vec2()),
        };
        Scene {
            camera,
            ..Scene::new(&self.art, viewport, Moment::LATEST_TICK)
        }
    }

    pub fn beams(&self) -> Scene<'_> {
        let mut scene = self.blank(SCREEN, FAR_CAMERA);
        let (view, lighting) = (scene.view(), &mut scene.lighting);
        for nth in 0..8 {
            let way = facing(nth as f32 / 8.0);
            let beam = beam(view.centre() + way * 9.3, way, 30.0, 170.0);
            match nth % 2 {
                0 => lighting.beams.push(beam),
                _ => lighting.dim_beams.push((beam, 0.4)),
            }
            let turn = nth as f32 / 8.0 + 0.02;
            let centre = view.centre() + facing(turn) * (50.0 + 5.0 * nth as f32);
            let corners =
                [0.0, 0.25, 0.5, 0.75].map(|corner| centre + facing(corner + turn * 0.6) * 9.0);
            lighting.walls.extend(Wall::around(&corners));
        }
        // It crosses the others and their shadows, and a halo must leave no mark on the mask.
        lighting
            .beams
            .push(beam(view.min + vec2(7.3, 21.6), facing(0.04), 12.0, 330.0));
        (lighting.halos, lighting.halo_radius_px) = (vec![view.centre()], 80.0);
        scene
    }

    fn floor<'a>(&'a self, picture: UVec2, swarm: &'a Swarm) -> Scene<'a> {
        let mut scene = self.blank(picture, CAMERA);
        (scene.ground).push(self.art.sprite(Frame::whole(Sheet::Room), FIELD / 2.0));
        scene.swarm = Some(SwarmView {
            swarm,
            rules: &RULES,
            gaze: CAMERA.as_vec2() + MARIO,
            tick: 100,
        });
        scene
    }

    fn room(&self, picture: UVec2) -> Scene<'_> {
        let (mut scene, books) = (self.floor(picture, &self.few), &self.art.flipbooks);
        let at = |x, y| CAMERA.as_vec2() + vec2(x, y);
        for [left, top, width, height] in PILLARS {
            let pillar = Rect::new(at(left, top), vec2(width, height));
            let (min, max) = (pillar.min, pillar.max);
            let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)];
            scene.lighting.walls.extend(Wall::around(&corners));
            let stone = self.art.solid(pillar.shrunk(-6.0));
            scene.scenery.push(stone.tinted([200, 110, 80, 255]));
        }
        let mario = at(MARIO.x, MARIO.y);
        scene.add_shadow(books.mario_shadow.nth(0), mario + vec2(0.0, 16.0));
        scene.add_actor(books.mario_idle.nth(0), mario);
        let mirrored = self
            .art
            .sprite(books.mario_walking.nth(1), at(228.0, 140.0));
        scene.actors.push(mirrored.mirrored(true));
        scene.add_prop(books.charge.nth(0), at(36.0, 36.0));
        scene.add_glow(Rect::new(at(232.0, 44.0), vec2(48.0, 8.0)), palette::SPIRIT);
        scene.add_lamp(at(310.0, 78.0), 130.0, vec3(1.0, 0.6, 0.25));
        scene.add_lamp(at(36.0, 36.0), 90.0, vec3(0.2, 0.9, 0.7));

        let lighting = &mut scene.lighting;
        (lighting.beams).push(beam(mario + vec2(10.3, 0.4), facing(0.01), 45.0, 190.0));
        (lighting.halos, lighting.halo_radius_px) = (vec![mario], 90.0);
        lighting.seconds = 1.0;

        let panel = Rect::new(vec2(6.0, 186.0), vec2(120.0, 24.0));
        scene.overlay.fill(panel, palette::faded(palette::DIM, 0.5));
        (scene.overlay).label("Boo 0123", panel.centre(), Align::Centre, palette::ACCENT);
        scene
    }
}

fn facing(turns: f32) -> Vec2 {
    vec2(libm::cosf(turns * TAU), libm::sinf(turns * TAU))
}

fn beam(apex: Vec2, facing: Vec2, angle_degrees: f32, depth_px: f32) -> Beam {
    let rules = FlashlightRules {
        angle_degrees,
        depth_px,
        halo_px: 0.0,
    };
    Beam::new(apex, facing, &rules)
}
