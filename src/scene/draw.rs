//! Short ways of putting things into a scene's world.

use glam::{Vec2, Vec3};

use super::{Frame, Lamp, Rect, Scene, Sprite, palette::Colour};

impl Scene<'_> {
    pub fn add_scenery(&mut self, frame: Frame, centre: Vec2) {
        self.scenery.push(self.art.sprite(frame, centre));
    }

    pub fn add_shadow(&mut self, frame: Frame, centre: Vec2) {
        self.shadows.push(self.art.sprite(frame, centre));
    }

    pub fn add_prop(&mut self, frame: Frame, centre: Vec2) {
        self.props.push(self.art.sprite(frame, centre));
    }

    pub fn add_actor(&mut self, frame: Frame, centre: Vec2) {
        self.actors.push(self.art.sprite(frame, centre));
    }

    pub fn add_lamp(&mut self, pos: Vec2, radius_px: f32, colour: Vec3) {
        self.lighting.lamps.push(Lamp {
            pos,
            radius_px,
            colour,
        });
    }

    /// A rectangle among the actors that shines, whatever light falls on it.
    pub fn add_glow(&mut self, rect: Rect, colour: Colour) {
        self.actors
            .push(self.art.solid(rect).tinted(colour).glowing());
    }

    /// A square that shines likewise, for any layer.
    pub fn dot(&self, centre: Vec2, size_px: f32, colour: Colour) -> Sprite {
        let square = Rect::around(centre, Vec2::splat(size_px));
        self.art.solid(square).tinted(colour).glowing()
    }

    /// Where a place in the world is on the overlay. Set the camera first.
    pub fn on_overlay(&self) -> impl Fn(Vec2) -> Vec2 + use<> {
        let (viewport, camera) = (self.viewport, self.camera.as_vec2());
        move |pos| viewport.overlay_from_picture(pos - camera)
    }
}
