//! A rectangle, in the world or on the overlay.

use glam::Vec2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn new(corner: Vec2, size: Vec2) -> Self {
        Self {
            min: corner,
            max: corner + size,
        }
    }

    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self::new((centre - size / 2.0).round(), size)
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub fn shrunk(self, margin: f32) -> Self {
        Self {
            min: self.min + margin,
            max: self.max - margin,
        }
    }

    /// The part that a bar covers when it is this full, from 0 to 1.
    pub fn left_part(self, share: f32) -> Self {
        Self::new(self.min, self.size() * Vec2::new(share, 1.0))
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// As a sprite's place, on whole pixels.
    pub fn to_place(self) -> [i16; 4] {
        let (min, size) = (self.min.round(), self.max.round() - self.min.round());
        [min.x, min.y, size.x, size.y].map(|value| value as i32 as i16)
    }
}
