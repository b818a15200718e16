//! The shell's picture: a game, and the top screen over it.

use glam::{Vec2, vec2};

use super::{Shell, TRANSITION};
use crate::{
    scene::{Align, Moment, Overlay, Scene, Size, clock_text, palette},
    ui::{
        Device,
        controls::pause_button,
        menu::{Menu, Panel},
        run::Run,
        screens::{self, Screen, game_over, options, options::Section, scoreboard, title},
    },
};

const PANEL_SLIDE_PX: f32 = 14.0;

impl Shell {
    /// The top screen's menu, if it has one.
    pub(in crate::ui) fn menu(&self) -> Option<(Option<Panel>, Menu)> {
        let (profile, bounds, can_quit) =
            (&self.profile, self.viewport.overlay_bounds, !self.is_page);
        let (panel, menu) = match self.screen() {
            Screen::Playing | Screen::Replay | Screen::NameEntry => return None,
            Screen::Title => return Some((None, title::menu(profile, can_quit, bounds))),
            Screen::Paused => screens::pause(can_quit, bounds),
            Screen::Over => game_over::menu(
                self.run.as_ref()?,
                profile,
                can_quit,
                self.mario_on_overlay(),
                bounds,
            ),
            Screen::Scores => scoreboard::menu(&profile.scores, self.board, bounds),
            Screen::Options(section) => options::menu(section, profile, self.is_page, bounds),
            Screen::Rebinding(set, action) => options::rebinding(set, action, profile, bounds),
        };
        Some((Some(panel), menu))
    }

    /// Rows come and go, so the remembered one may be past the end.
    pub(super) fn selected(&self, menu: &Menu) -> usize {
        self.stack
            .last()
            .map_or(0, |&(_, selected)| selected)
            .min(menu.items.len() - 1)
    }

    fn mario(&self) -> Vec2 {
        self.game()
            .map_or(Vec2::ZERO, |game| game.mode().ambience().listener)
    }

    fn camera(&self) -> Vec2 {
        self.game().map_or(Vec2::ZERO, |game| {
            game.mode().camera(&self.viewport).as_vec2()
        })
    }

    fn mario_on_overlay(&self) -> Vec2 {
        self.viewport
            .overlay_from_picture(self.mario() - self.camera())
    }

    pub(super) fn draw(&self) -> Scene<'_> {
        let mut scene = self.draw_game();
        let overlay = &mut scene.overlay;
        let to_go = self.transition.left.div_duration_f32(TRANSITION);
        if !self.is_dying() {
            self.draw_screen(overlay, if self.transition.is_cut { 0.0 } else { to_go });
        }
        if self.transition.is_cut && to_go > 0.0 {
            overlay.veil(to_go);
        }
        if self.profile.settings.picture.show_frame_rate {
            let quality = self.quality.resolve(self.profile.settings.picture.quality);
            let text = format!("{:.0} fps, {quality:?}", 1.0 / self.frame_seconds.max(1e-4))
                .to_lowercase();
            overlay.label(
                &text,
                overlay.bounds.min + vec2(14.0, 56.0),
                Align::Left,
                palette::DIM,
            );
        }
        self.profile.notices.draw(overlay);
        scene
    }

    fn draw_game(&self) -> Scene<'_> {
        let settings = &self.profile.settings;
        let clock = match (&self.viewer, &self.run, &self.demo) {
            (Some(viewer), ..) => viewer.is_moving().then_some(&viewer.clock),
            (_, Some(run), _) => Some(&run.clock),
            (.., demo) => demo.as_ref().map(|demo| &demo.clock),
        };
        let moment = Moment {
            blend: clock.map_or(1.0, |clock| clock.blend()),
            hud: self.viewer.is_some()
                || matches!(self.screen(), Screen::Playing | Screen::Paused)
                || self.is_dying(),
            calm: !settings.comfort.flashes,
            ..Moment::LATEST_TICK
        };
        let mut scene = Scene::new(&self.profile.art, self.viewport, moment);
        if let Some(game) = self.game() {
            game.draw(&mut scene);
            if settings.comfort.shake && self.is_game_moving() {
                scene.camera += game.effects.shake();
            }
        }
        scene.lighting.ambient *= settings.picture.brightness as f32 / 100.0;
        scene
    }

    /// `to_go` is how much of its entrance a panel has yet to make.
    fn draw_screen(&self, overlay: &mut Overlay, to_go: f32) {
        match (self.screen(), &self.run, &self.viewer) {
            (Screen::Playing, Some(run), _) => return self.draw_over_play(overlay, run),
            (Screen::Replay, _, Some(viewer)) => return viewer.draw(overlay, self.profile.device),
            (Screen::Title, ..) => title::draw(overlay, &self.profile),
            // These two are judged by what lies behind them.
            (Screen::Over | Screen::Options(Section::Picture | Section::Comfort), ..) => {}
            _ => overlay.veil(0.55),
        }
        let first = overlay.sprites.len();
        match self.menu() {
            None => self.name_entry.draw(overlay),
            Some((panel, menu)) => {
                if let Some(panel) = &panel {
                    panel.draw(overlay);
                    if let (Screen::Over, Some(run)) = (self.screen(), &self.run) {
                        game_over::draw_summary(overlay, run, panel);
                    }
                }
                menu.draw(overlay, self.selected(&menu));
            }
        }
        for sprite in &mut overlay.sprites[first..] {
            sprite.place[1] += (to_go * to_go * PANEL_SLIDE_PX) as i16;
        }
        overlay.fade(first, 1.0 - to_go * to_go * 0.7);
    }

    fn draw_over_play(&self, overlay: &mut Overlay, run: &Run) {
        let button = pause_button(overlay.bounds);
        let is_touch = self.profile.device == Device::Touch;
        if is_touch {
            overlay.icon(
                overlay.art.flipbooks.pause_button.nth(0),
                button.centre(),
                palette::WHITE,
            );
        }
        if let Some(best) = run.best.filter(|_| overlay.bounds.size().x > 640.0) {
            let right = vec2(
                if is_touch {
                    button.min.x - 8.0
                } else {
                    button.max.x - 16.0
                },
                button.min.y + 23.0,
            );
            let (text, colour) = if run.is_new_best() {
                ("New best!".to_owned(), palette::ACCENT)
            } else {
                (clock_text(best), palette::TEXT)
            };
            overlay.label(&text, right, Align::Right, colour);
            let icon = right - Vec2::X * (overlay.width(&text, Size::Small) + 16.0);
            overlay.icon(
                overlay.art.flipbooks.trophy_icon.nth(0),
                icon,
                palette::WHITE,
            );
        }
        if let Some(coach) = &run.coach {
            coach.draw(overlay, &self.profile);
        }
        self.controls.draw(overlay, is_touch);
    }
}
