//! How the world's picture and the overlay sit on a screen of any size.

use glam::{IVec2, UVec2, Vec2};

use super::Rect;

/// The picture that everyone gets unless their screen is tiny.
const FULL_PICTURE: Vec2 = Vec2::new(1280.0, 720.0);
/// In CSS px per world px: it keeps Mario at least 20 CSS px tall.
const LEAST_WORLD_SCALE: f32 = 0.54;
/// A picture that has closed in still shows a whole beam to either side of Mario.
const NARROWEST_PICTURE_PX: f32 = 490.0;
/// Below this many CSS px per overlay px, text is too small to read at arm's length.
const LEAST_OVERLAY_SCALE: f32 = 0.85;
/// Every screen's layout fits an overlay this small.
const LEAST_SIDEWAYS_OVERLAY: Vec2 = Vec2::new(920.0, 458.0);
const LEAST_UPRIGHT_OVERLAY: Vec2 = Vec2::new(458.0, 660.0);

/// The surface that gets drawn to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Display {
    pub size: UVec2,
    /// Pixels per CSS px on a page. A page may be on a phone, so it adapts to a small size.
    pub page_pixel_ratio: Option<f32>,
    /// Pixels hidden by a notch or a rounded corner: left, top, right and bottom.
    pub insets: [f32; 4],
}

impl Display {
    pub fn plain(size: UVec2) -> Self {
        Self {
            size,
            page_pixel_ratio: None,
            insets: [0.0; 4],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The screen's size in its own pixels.
    pub screen: UVec2,
    /// The picture's size in world pixels.
    pub picture: UVec2,
    /// Screen pixels per world pixel.
    pub picture_scale: f32,
    /// The screen position of the picture's top left corner.
    pub picture_origin: Vec2,
    pub overlay_scale: f32,
    pub overlay_origin: Vec2,
    /// The part of the overlay that is sure to be visible.
    pub overlay_bounds: Rect,
}

impl Viewport {
    /// A plain 1280x720 screen, which is also the one that a report's camera is for.
    pub fn usual() -> Self {
        Self::new(Display::plain(FULL_PICTURE.as_uvec2()))
    }

    pub fn new(display: Display) -> Self {
        let screen = display.size.max(UVec2::ONE).as_vec2();
        let fit = (screen / FULL_PICTURE).min_element();
        let ratio = display.page_pixel_ratio.unwrap_or(0.0);

        let picture_scale = if fit < LEAST_WORLD_SCALE * ratio {
            let close = (screen.x / NARROWEST_PICTURE_PX).min(screen.y / FULL_PICTURE.y);
            close.max(LEAST_WORLD_SCALE * ratio)
        } else {
            fit
        };
        let picture = (screen / picture_scale)
            .round()
            .clamp(Vec2::ONE, FULL_PICTURE);
        let picture_origin = ((screen - picture * picture_scale) / 2.0).round();

        let mut viewport = Self {
            screen: screen.as_uvec2(),
            picture: picture.as_uvec2(),
            picture_scale,
            picture_origin,
            overlay_scale: picture_scale,
            overlay_origin: picture_origin,
            overlay_bounds: Rect::new(Vec2::ZERO, picture),
        };
        if fit < LEAST_OVERLAY_SCALE * ratio {
            let [left, top, right, bottom] = display.insets;
            let safe = (screen - Vec2::new(left + right, top + bottom)).max(Vec2::ONE);
            let needed = if safe.x > safe.y {
                LEAST_SIDEWAYS_OVERLAY
            } else {
                LEAST_UPRIGHT_OVERLAY
            };
            let scale = (LEAST_OVERLAY_SCALE * ratio).min((safe / needed).min_element());
            viewport.overlay_scale = scale;
            viewport.overlay_origin = Vec2::ZERO;
            viewport.overlay_bounds = Rect {
                min: (Vec2::new(left, top) / scale).ceil(),
                max: ((screen - Vec2::new(right, bottom)) / scale).floor(),
            };
        }
        viewport
    }

    /// Shows all of a field that is smaller than the full picture, however far back that takes it.
    /// On an upright page it closes in on the field, and leaves room above and below.
    pub fn showing_all_of(self, field: Vec2) -> Self {
        const UPRIGHT_SHARE: f32 = 0.7;
        let screen = self.screen.as_vec2();
        let closest = match self.overlay_origin == Vec2::ZERO && screen.y > screen.x {
            true => self.picture_scale.max(UPRIGHT_SHARE * screen.y / field.y),
            false => self.picture_scale,
        };
        let picture_scale = (screen / field).min_element().min(closest);
        if picture_scale == self.picture_scale {
            return self;
        }
        let picture = (screen / picture_scale).round().min(FULL_PICTURE);
        Self {
            picture: picture.as_uvec2(),
            picture_scale,
            picture_origin: ((screen - picture * picture_scale) / 2.0).round(),
            ..self
        }
    }

    /// The camera that centres the picture on `focus`, as far as the field's edges allow. A field
    /// that is smaller than the picture stands in its middle.
    pub fn camera(&self, focus: Vec2, field: Vec2) -> IVec2 {
        let picture = self.picture.as_ivec2();
        let furthest = field.as_ivec2() - picture;
        let following = (focus.round().as_ivec2() - picture / 2).min(furthest);
        IVec2::select(
            furthest.cmplt(IVec2::ZERO),
            furthest / 2,
            following.max(IVec2::ZERO),
        )
    }

    pub fn overlay_from_screen(&self, pos: Vec2) -> Vec2 {
        (pos - self.overlay_origin) / self.overlay_scale
    }

    pub fn overlay_from_picture(&self, pos: Vec2) -> Vec2 {
        self.overlay_from_screen(self.picture_origin + pos * self.picture_scale)
    }

    pub fn picture_from_screen(&self, pos: Vec2) -> Vec2 {
        (pos - self.picture_origin) / self.picture_scale
    }

    /// Whether a small screen shows less of the world than everyone else sees.
    pub fn is_closed_in(&self) -> bool {
        self.picture.as_vec2() != FULL_PICTURE
    }

    /// Whether the picture is the screen, pixel for pixel.
    pub fn needs_no_scaling(&self) -> bool {
        self.screen == self.picture && self.picture_scale == 1.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Random;
    use glam::uvec2;

    #[test]
    fn a_window_of_any_shape_shows_the_same_field_as_large_as_fits() {
        let mut random = Random::new(3);
        for _ in 0..2000 {
            let size = uvec2(random.below(8000) + 1, random.below(5000) + 1);
            let viewport = Viewport::new(Display::plain(size));
            assert_eq!(viewport.picture, uvec2(1280, 720), "{size}");
            let spare = size.as_vec2() - FULL_PICTURE * viewport.picture_scale;
            assert!(spare.min_element().abs() < 0.01, "{size}");
        }
    }

    #[test]
    fn on_a_phone_mario_stays_20_css_px_tall_and_the_overlay_clears_the_notch() {
        for (width, height) in [(390, 844), (844, 390), (320, 568), (667, 320)] {
            let viewport = Viewport::new(Display {
                size: uvec2(width, height) * 3,
                page_pixel_ratio: Some(3.0),
                insets: [0.0, 141.0, 141.0, 0.0],
            });
            assert!(38.0 * viewport.picture_scale / 3.0 >= 20.0);
            let bounds = viewport.overlay_bounds;
            assert!(bounds.size().x > 910.0 || bounds.size().y > 650.0);
            assert!(bounds.min.y * viewport.overlay_scale >= 141.0);
            assert!(bounds.max.x * viewport.overlay_scale <= (width * 3 - 141) as f32);
        }
    }
}
