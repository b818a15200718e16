//! A box of whole pixels in the picture, for drawing no more than is needed.

use glam::{IVec2, UVec2};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Region {
    pub min: IVec2,
    /// Just past the last pixel.
    pub max: IVec2,
}

impl Region {
    pub fn new(min: IVec2, size: IVec2) -> Self {
        let max = min + size;
        Self { min, max }
    }

    pub fn whole(picture: UVec2) -> Self {
        Self::new(IVec2::ZERO, picture.as_ivec2())
    }

    /// Where a quad with this place in the world is drawn, which may be outside the picture.
    pub fn of_quad(place: [i16; 4], camera: IVec2) -> Self {
        let [left, top, width, height] = place.map(i32::from);
        let min = (IVec2::new(left, top) - camera) << 16 >> 16;
        Self::new(min, IVec2::new(width, height))
    }

    pub fn area(self) -> i32 {
        (self.max - self.min).max(IVec2::ZERO).element_product()
    }

    pub fn holds(self, other: Self) -> bool {
        self.within(other) == other
    }

    pub fn within(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
        }
    }

    pub fn around(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// The rest of it: above, below, left and right of `hole`. Some may be empty.
    pub fn without(self, hole: Self) -> [Self; 4] {
        let hole = Some(hole.within(self)).filter(|hole| !hole.is_empty());
        let Self { min, max } = hole.unwrap_or(Self::new(self.min, IVec2::ZERO));
        let part = |min, max| Self { min, max };
        [
            part(self.min, self.max.with_y(min.y)),
            part(self.min.with_y(max.y), self.max),
            part(min.with_x(self.min.x), max.with_x(min.x)),
            part(min.with_x(max.x), max.with_x(self.max.x)),
        ]
    }

    pub fn is_empty(self) -> bool {
        self.min.cmpge(self.max).any()
    }

    /// Keeps the pass's later draws inside this region, which must lie in its targets.
    pub fn set_scissor(self, pass: &mut wgpu::RenderPass) {
        let Self { min, max } = if self.is_empty() {
            Self::default()
        } else {
            self
        };
        let (corner, size) = (min.as_uvec2(), (max - min).as_uvec2());
        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
    }
}
