//! A swarm from so far off that its boos are small faces, or only specks in a sea.

use bytemuck::{Pod, Zeroable};

use super::{Scene, Sheet, SwarmView};
use crate::sim::{per_tick, swarm::PX_PER_UNIT};

/// A boo is drawn this much wider than the gaps between them.
const OVERLAP: f32 = 1.17;
/// What the boos on a pixel add up to where the sea is at rest, out of 255.
const RESTING_DEPTH: f32 = 50.0;

#[derive(Clone, Copy)]
pub struct FarSwarm<'a> {
    pub view: SwarmView<'a>,
    pub look: FarLook,
}

#[derive(Clone, Copy)]
pub enum FarLook {
    Faces(Sheet),
    /// The sea has the colour of danger within `danger_px` of where the boos look.
    Sea {
        specks: Specks,
        danger_px: f32,
    },
}

/// How boos add up to the sea's depth at a pixel. `shaders/specks.wgsl` works from these numbers.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Specks {
    /// The side of the square that a boo adds to.
    pub size_px: u32,
    /// About what a boo adds at its top speed.
    pub depth: u32,
    /// Turns a speed in a heading's units into 16ths of the top speed, in 16.16 fixed point.
    pub pace_scale: u32,
}

impl Specks {
    /// Of boos that lie this far apart when they are at rest.
    pub fn new(view: &SwarmView, spacing_px: f32) -> Self {
        let size_px = spacing_px.round().clamp(1.0, 3.0);
        let boos_per_pixel = (size_px * size_px) / (spacing_px * spacing_px);
        let top_speed = per_tick(view.rules.speed_px_per_s) / PX_PER_UNIT;
        Self {
            size_px: size_px as u32,
            depth: (RESTING_DEPTH / boos_per_pixel).clamp(4.0, 90.0) as u32,
            pace_scale: (16.0 * 65_536.0 / top_speed.max(64.0)) as u32,
        }
    }
}

impl<'a> Scene<'a> {
    /// Adds a swarm whose boos lie this far apart, at the size that fills the gaps.
    pub fn show_swarm_spaced(&mut self, view: SwarmView<'a>, spacing_px: f32, danger_px: f32) {
        let look = match Sheet::of_boos(OVERLAP * spacing_px) {
            Some(Sheet::Boo) => return self.show_swarm(view),
            Some(sheet) => FarLook::Faces(sheet),
            None => FarLook::Sea {
                specks: Specks::new(&view, spacing_px),
                danger_px,
            },
        };
        self.far_swarm = Some(FarSwarm { view, look });
    }

    /// Draws a swarm that the scene has at full size as a sea instead, where no boo hides another.
    pub fn show_swarm_as_sea(&mut self) {
        if let Some(view) = self.swarm.take() {
            let room_px = view.swarm.field().element_product() / view.swarm.len().max(1) as f32;
            let specks = Specks::new(&view, room_px.sqrt().min(1.0));
            let look = FarLook::Sea {
                specks,
                danger_px: 0.0,
            };
            self.far_swarm = Some(FarSwarm { view, look });
        }
    }

    /// The swarm, near or far, and the sheet that it is drawn from.
    pub fn any_swarm(&self) -> Option<(SwarmView<'a>, Sheet)> {
        let far = self.far_swarm.map(|far| match far.look {
            FarLook::Faces(sheet) => (far.view, sheet),
            FarLook::Sea { .. } => (far.view, self.art.flipbooks.sea.nth(0).sheet),
        });
        self.swarm.map(|view| (view, Sheet::Boo)).or(far)
    }

    /// If the swarm is a sea.
    pub fn specks(&self) -> Option<Specks> {
        match self.far_swarm?.look {
            FarLook::Sea { specks, .. } => Some(specks),
            FarLook::Faces(_) => None,
        }
    }
}
