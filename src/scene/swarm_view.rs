//! The swarm as a scene sees it: borrowed, never copied, with a rule for how each boo looks.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2};

use super::{Art, Cells, Scene, Sprite};
use crate::sim::{
    compass_index, per_tick,
    swarm::{Boo, Mood, PERSONAS, Swarm, SwarmRules},
    ticks,
};

const MOST_BOB_PX: i32 = 2;
/// With more boos than this there is no floor left for shadows to fall on.
const MOST_SHADOWS: usize = 4000;
const SHADOW_DROP: Vec2 = Vec2::new(0.0, 17.0);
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

/// All that a frame's poses depend on, beside the boos themselves. [`Poser`] and
/// `shaders/swarm.wgsl` both work from these very numbers.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct PoseRules {
    pub chasing: Cells,
    pub appearing: Cells,
    pub shy: Cells,
    pub shrinking: Cells,
    pub dazed: Cells,
    pub gaze: Vec2,
    pub size_px: IVec2,
    pub tick: u32,
    /// How much of the latest step has yet to be shown. It is in 256ths, so that its product
    /// with a velocity is exact, and every GPU rounds a place as the CPU does.
    pub rewind: f32,
    pub appear_ticks: u32,
    pub ticks_to_banish: u32,
    /// A boo that is held for less than this is dazed.
    pub dazed_below_hold: u32,
    pub padding: [u32; 3],
}

impl PoseRules {
    pub fn new(view: &SwarmView, art: &Art, blend: f32) -> Self {
        let (books, rules) = (&art.flipbooks, view.rules);
        Self {
            chasing: books.boo_chasing.cells(),
            appearing: books.boo_appearing.cells(),
            shy: books.boo_shy.cells(),
            shrinking: books.boo_shrinking.cells(),
            dazed: books.boo_dazed.cells(),
            gaze: view.gaze,
            size_px: art.boo_size().as_ivec2(),
            tick: view.tick,
            rewind: ((1.0 - blend) * 256.0).round() / 256.0,
            appear_ticks: ticks(rules.appear_s).max(1),
            ticks_to_banish: rules.ticks_to_banish(),
            dazed_below_hold: rules.hold_when_lit() * u32::from(rules.stunned_can_catch),
            padding: [0; _],
        }
    }

    /// The boo's centre between two ticks.
    #[inline(always)]
    pub fn centre(&self, boo: &Boo) -> Vec2 {
        boo.pos - boo.velocity * self.rewind
    }

    /// Each boo bobs at its own pace and from its own phase.
    fn bob_px(&self, persona: u32) -> i32 {
        let phase = (self.tick.wrapping_mul(12 + persona % 7)).wrapping_add(persona * 37) / 64;
        let rise = (5 - (phase % 8).abs_diff(4) as i32) / 2;
        if phase % 16 < 8 { rise } else { -rise }
    }

    fn held_cell(&self, mood: Mood) -> u32 {
        let own_tick = self.tick.wrapping_add(mood.persona());
        if mood.is_appearing() {
            let waited = self.appear_ticks.saturating_sub(mood.hold());
            self.appearing.part_way(waited, self.appear_ticks)
        } else if mood.hold() < self.dazed_below_hold {
            self.dazed.looped(own_tick)
        } else if mood.exposure() * 2 > self.ticks_to_banish {
            let past_half = mood.exposure() * 2 - self.ticks_to_banish;
            self.shrinking.part_way(past_half, self.ticks_to_banish)
        } else {
            self.shy.looped(own_tick)
        }
    }
}

/// Poses boos on the CPU, exactly as `shaders/swarm.wgsl` does on the GPU.
pub struct Poser {
    rules: PoseRules,
    /// The furthest that a pose's centre lies from its boo's position.
    pub stray_px: IVec2,
    /// For each persona, its cell while it chases eastward and how far it has bobbed.
    by_persona: [(u8, i8); PERSONAS as usize],
}

impl Poser {
    pub fn new(view: &SwarmView, art: &Art, blend: f32) -> Self {
        let rules = PoseRules::new(view, art, blend);
        Self {
            rules,
            stray_px: (per_tick(view.rules.speed_px_per_s) * rules.rewind).ceil() as i32
                + IVec2::new(1, 1 + MOST_BOB_PX),
            by_persona: std::array::from_fn(|persona| {
                let cell = rules.chasing.looped(view.tick.wrapping_add(persona as u32));
                (cell as u8, rules.bob_px(persona as u32) as i8)
            }),
        }
    }

    #[inline(always)]
    pub fn pose(&self, boo: &Boo) -> Pose {
        let rules = &self.rules;
        let (chasing, bob) = self.by_persona[(boo.mood.persona() % PERSONAS) as usize];
        let cell = match boo.mood.hold() {
            0 => {
                let row = compass_index(rules.gaze - boo.pos);
                usize::from(chasing) + row * rules.chasing.columns as usize
            }
            _ => rules.held_cell(boo.mood) as usize,
        };
        let centre = ((rules.centre(boo) * 2.0).as_ivec2() + 1) >> 1;
        Pose {
            corner: centre - rules.size_px / 2 + IVec2::new(0, bob.into()),
            cell,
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
                if self.actors.len() < most && !self.lighting.hides(boo.pos) {
                    self.mark_at_the_edge(boo.pos);
                }
            }
        }
    }

    /// One for each boo in view.
    pub fn swarm_shadows(&self) -> impl Iterator<Item = Sprite> {
        let has_floor_left = |view: &&SwarmView| view.swarm.len() <= MOST_SHADOWS;
        let views = self.swarm.iter().filter(has_floor_left);
        views.flat_map(move |view| {
            let rules = PoseRules::new(view, self.art, self.moment.blend);
            let margin = rules.size_px.max_element() as f32 + SHADOW_DROP.y;
            let reach = self.view().shrunk(-margin);
            let shadow = self.art.flipbooks.boo_shadow.nth(0);
            (view.swarm.iter())
                .filter(move |boo| !boo.mood.is_appearing() && reach.contains(boo.pos))
                .map(move |boo| self.art.sprite(shadow, rules.centre(&boo) + SHADOW_DROP))
        })
    }

    /// Points at a danger, if it is just outside the picture.
    pub fn mark_at_the_edge(&mut self, pos: Vec2) {
        let min = self.camera.as_vec2();
        let max = min + self.viewport.picture.as_vec2();
        let outside = pos - pos.clamp(min, max);
        if self.moment.hud && outside != Vec2::ZERO && outside.length() < MARKER_RANGE_PX {
            let at = pos.max(min + MARKER_INSET_PX).min(max - MARKER_INSET_PX);
            let arrows = self.art.flipbooks.edge_marker;
            self.add_actor(arrows.nth(compass_index(outside) as u32), at);
        }
    }
}
