//! The shell's picture: the session's game, and the top screen over it.

use glam::vec2;

use super::{Shell, stack::Transition};
use crate::{
    scene::{Align, Moment, Scene, palette},
    ui::{screen::ScreenId, screens::draw_to_beat, wardrobe},
};

impl Shell {
    pub(super) fn draw(&self) -> Scene<'_> {
        let mut scene = self.draw_game();
        let (overlay, picture) = (&mut scene.overlay, &self.cx.profile.settings.picture);
        let [launch, slide, cut] = [Transition::Launch, Transition::Slide, Transition::Fade]
            .map(|transition| self.stack.remaining(transition));
        if launch > 0.0 && scene.has_world {
            overlay.veil(launch);
        }
        if !self.needs().hiding {
            self.stack.top().draw(overlay, slide, &self.cx);
        }
        if cut > 0.0 {
            overlay.veil(cut);
        }
        if picture.show_frame_rate {
            let (text, corner) = (
                self.cx.tuner.frame_rate(picture.quality),
                overlay.bounds.min,
            );
            overlay.label(&text, corner + vec2(14.0, 56.0), Align::Left, palette::DIM);
        }
        self.cx
            .profile
            .notices
            .draw(overlay, || self.stack.top().buttons(&self.cx));
        scene
    }

    fn draw_game(&self) -> Scene<'_> {
        let settings = &self.cx.profile.settings;
        let is_in_game = matches!(
            self.screen(),
            ScreenId::Playing | ScreenId::Paused | ScreenId::GivingUp(_) | ScreenId::Replay
        );
        let moment = Moment {
            hud: is_in_game || self.needs().hiding,
            calm: !settings.comfort.flashes,
            ..Moment::LATEST_TICK
        };
        let mut scene = Scene::new(&self.cx.profile.art, self.cx.viewport, moment);
        let by_keys = scene.overlay.how_to_choose;
        scene.overlay.how_to_choose =
            self.cx
                .profile
                .by_device(by_keys, "Move, then press A", "Tap one");
        match self.stack.top().backdrop() {
            Some((game, looks)) => {
                scene.looks = looks;
                game.draw(&mut scene);
            }
            // The GPU is better spent on the GIF.
            None if self.cx.clip.is_some() => scene.has_world = false,
            None => self.draw_session(&mut scene),
        }
        scene.lighting.ambient *= settings.picture.brightness as f32 / 100.0;
        scene
    }

    fn draw_session<'a>(&'a self, scene: &mut Scene<'a>) {
        let settings = &self.cx.profile.settings;
        scene.looks = wardrobe::chosen(&self.cx.profile.progress);
        self.cx.session.draw(scene);
        if scene.moment.hud {
            draw_to_beat(scene, &self.cx);
        }
        let shown = self.cx.session.mode_and_effects();
        scene.has_world = shown.is_some();
        if let Some((_, effects)) =
            shown.filter(|_| settings.comfort.shake && self.is_game_moving())
        {
            scene.camera += effects.shake();
        }
    }
}
