//! The swarm as a scene sees it: borrowed, never copied, with a rule for how each boo looks.

use glam::{IVec2, Vec2};

use super::{Art, Flipbook, Frame, Scene, Sheet};
use crate::sim::{
    compass_index, per_tick,
    swarm::{Boo, Mood, PERSONAS, Swarm, SwarmRules},
    ticks,
};

const MOST_BOB_PX: i32 = 2;
const BOB_PX: [i8; 16] = [0, 1, 1, 2, 2, 2, 1, 1, 0, -1, -1, -2, -2, -2, -1, -1];
/// A boo this far outside the picture gets a marker at its edge.
const MARKER_RANGE_PX: f32 = 170.0;
const MARKER_INSET_PX: f32 = 10.0;
const MOST_MARKERS: usize = 48;

#[derive(Clone, Copy)]
pub struct SwarmView<'a> {
    pub swarm: &'a Swarm,
    pub rules: &'a SwarmRules,
    /// Where the boos look.
    pub gaze: Vec2,
    /// The tick that their animations are at.
    pub tick: u32,
}

/// Where and how one boo is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// The world position of its top left corner.
    pub corner: IVec2,
    /// Its cell in the sheet of boos, counted row by row.
    pub cell: usize,
}

/// Turns boos into poses, with all that they share in a frame worked out once.
pub struct Poser {
    gaze: Vec2,
    tick: u32,
    /// How much of the latest step has yet to be shown.
    rewind: f32,
    half_size: IVec2,
    /// The furthest that a pose's centre lies from its boo's position.
    pub stray_px: IVec2,
    /// For each persona, its cell while it chases eastward and how far it has bobbed.
    by_persona: [(u8, i8); PERSONAS as usize],
    appearing: Flipbook,
    shy: Flipbook,
    shrinking: Flipbook,
    dazed: Flipbook,
    appear_ticks: u32,
    hold_when_lit: u32,
    ticks_to_banish: u32,
    stunned_can_catch: bool,
}

impl Poser {
    pub fn new(view: &SwarmView, art: &Art, blend: f32) -> Self {
        let rewind = 1.0 - blend;
        Self {
            gaze: view.gaze,
            tick: view.tick,
            rewind,
            half_size: art.boo_size().as_ivec2() / 2,
            stray_px: (per_tick(view.rules.speed_px_per_s) * rewind).ceil() as i32
                + IVec2::new(1, 1 + MOST_BOB_PX),
            by_persona: std::array::from_fn(|persona| {
                let persona = persona as u32;
                let frame = art
                    .flipbooks
                    .boo_chasing
                    .looped(view.tick.wrapping_add(persona));
                // Each bobs at its own pace and from its own phase.
                let phase = view
                    .tick
                    .wrapping_mul(12 + persona % 7)
                    .wrapping_add(persona * 37)
                    / 64;
                (
                    frame.cell_index() as u8,
                    BOB_PX[phase as usize % BOB_PX.len()],
                )
            }),
            appearing: art.flipbooks.boo_appearing,
            shy: art.flipbooks.boo_shy,
            shrinking: art.flipbooks.boo_shrinking,
            dazed: art.flipbooks.boo_dazed,
            appear_ticks: ticks(view.rules.appear_s).max(1),
            hold_when_lit: view.rules.hold_when_lit(),
            ticks_to_banish: view.rules.ticks_to_banish(),
            stunned_can_catch: view.rules.stunned_can_catch,
        }
    }

    /// The boo's centre between two ticks.
    #[inline(always)]
    pub fn centre(&self, boo: &Boo) -> Vec2 {
        boo.pos - boo.velocity * self.rewind
    }

    #[inline(always)]
    pub fn pose(&self, boo: &Boo) -> Pose {
        let (chasing, bob) = self.by_persona[(boo.mood.persona() % PERSONAS) as usize];
        let cell = match boo.mood.hold() {
            0 => {
                usize::from(chasing)
                    + compass_index(self.gaze - boo.pos) * Sheet::Boo.grid().x as usize
            }
            _ => self.held_frame(boo.mood).cell_index(),
        };
        let centre = (self.centre(boo) + 0.5).as_ivec2();
        Pose {
            corner: centre - self.half_size + IVec2::new(0, bob.into()),
            cell,
        }
    }

    fn held_frame(&self, mood: Mood) -> Frame {
        let own_tick = self.tick.wrapping_add(mood.persona());
        if mood.is_appearing() {
            let waited = self.appear_ticks.saturating_sub(mood.hold());
            self.appearing.part_way(waited, self.appear_ticks)
        } else if self.stunned_can_catch && mood.hold() < self.hold_when_lit {
            self.dazed.looped(own_tick)
        } else if mood.exposure() * 2 > self.ticks_to_banish {
            let past_half = mood.exposure() * 2 - self.ticks_to_banish;
            self.shrinking.part_way(past_half, self.ticks_to_banish)
        } else {
            self.shy.looped(own_tick)
        }
    }
}

impl<'a> Scene<'a> {
    /// Adds the swarm, and markers for the boos just outside a picture that has closed in.
    pub fn show_swarm(&mut self, view: SwarmView<'a>) {
        self.swarm = Some(view);
        if self.viewport.is_closed_in() {
            let most = self.actors.len() + MOST_MARKERS;
            for boo in view.swarm.foremost() {
                if self.actors.len() < most {
                    self.mark_at_the_edge(boo.pos);
                }
            }
        }
    }

    /// Points at a danger, if it is just outside the picture.
    pub fn mark_at_the_edge(&mut self, pos: Vec2) {
        let min = self.camera.as_vec2();
        let max = min + self.viewport.picture.as_vec2();
        let outside = pos - pos.clamp(min, max);
        if self.moment.hud && outside != Vec2::ZERO && outside.length() < MARKER_RANGE_PX {
            let at = pos.max(min + MARKER_INSET_PX).min(max - MARKER_INSET_PX);
            let arrow = self
                .art
                .flipbooks
                .edge_marker
                .nth(compass_index(outside) as u32);
            self.actors.push(self.art.sprite(arrow, at));
        }
    }
}
