//! The shell's picture: a game, and the top screen over it.

use glam::{Vec2, vec2};

use super::{Entrance, Shell, TRANSITION};
use crate::{
    modes::{MAIN_MODE, ModeInfo},
    scene::{Align, Moment, Overlay, Rect, Scene, Size, palette},
    sim::TICKS_PER_SECOND,
    ui::{
        Device,
        controls::{pause_button, touch_buttons},
        legend::{Legend, plate},
        menu::{Menu, Panel},
        run::Run,
        screens::{
            self, Screen, game_over, mode_page, modes, online, options, options::Section, resuming,
            room, score_text, scoreboard, title,
        },
        suspension::Resuming,
        visit::Visit,
    },
};

/// The controls show for this long at the start of a game, and fade in the last second.
const LEGEND_TICKS: u32 = 6 * TICKS_PER_SECOND;
const NARROWEST_PROMPT_PX: f32 = 450.0;
const PANEL_SLIDE_PX: f32 = 14.0;

impl Shell {
    /// The top screen's menu, if it has one.
    pub(in crate::ui) fn menu(&self) -> Option<(Option<Panel>, Menu)> {
        let (profile, bounds, can_quit) =
            (&self.profile, self.viewport.overlay_bounds, !self.is_page);
        let home = if self.home.len() > 1 { "Menu" } else { "Title" };
        let (panel, menu) = match self.screen() {
            Screen::Playing | Screen::Replay | Screen::TextEntry => return None,
            Screen::Title => return Some((None, title::menu(profile, can_quit, bounds))),
            Screen::Modes => modes::menu(&profile.scores, bounds),
            Screen::Mode => mode_page::menu(&self.plan, profile, bounds),
            Screen::Resuming => resuming::menu(self.resuming.as_ref()?, bounds),
            Screen::Online(mode) => online::menu(mode, profile, bounds),
            Screen::Room => room::lobby(&self.visit.as_ref()?.guest, self.is_page, bounds),
            Screen::Paused if self.visit.is_some() => room::during_game(bounds),
            Screen::Over if self.visit.is_some() => {
                room::over(&self.visit.as_ref()?.summary()?, bounds)
            }
            Screen::Paused => screens::pause(
                self.run.as_ref()?.can_be_suspended(),
                home,
                can_quit,
                bounds,
            ),
            Screen::Over => game_over::menu(
                self.run.as_ref()?,
                profile,
                home,
                can_quit,
                self.mario_on_overlay(),
                bounds,
            ),
            Screen::Scores(page) => scoreboard::menu(profile, &self.online_boards, page, bounds),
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
            game.mode().camera(0, &self.viewport).as_vec2()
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
        let share = |entrance| match self.transition.entrance == entrance {
            true => to_go,
            false => 0.0,
        };
        if share(Entrance::Launch) > 0.0 && scene.has_world {
            overlay.veil(to_go);
        }
        if !self.is_ending() {
            self.draw_screen(overlay, share(Entrance::Slide));
        }
        if share(Entrance::Cut) > 0.0 {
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
                || self.is_ending(),
            calm: !settings.comfort.flashes,
            ..Moment::LATEST_TICK
        };
        let mut scene = Scene::new(&self.profile.art, self.viewport, moment);
        let effects = if let (Some(game), Some(visit)) = (self.shared_game(), &self.visit) {
            scene.seating.names = &visit.names;
            game.draw(&mut scene);
            Some(&game.effects)
        } else {
            self.game()
                .inspect(|game| game.draw(&mut scene))
                .map(|game| &game.effects)
        };
        scene.has_world = effects.is_some();
        if let Some(effects) = effects.filter(|_| settings.comfort.shake && self.is_game_moving()) {
            scene.camera += effects.shake();
        }
        scene.lighting.ambient *= settings.picture.brightness as f32 / 100.0;
        scene
    }

    /// `to_go` is how much of its entrance a panel has yet to make.
    fn draw_screen(&self, overlay: &mut Overlay, to_go: f32) {
        match (self.screen(), &self.run, &self.viewer) {
            (Screen::Playing, Some(run), _) => return self.draw_over_play(overlay, run),
            (Screen::Playing, None, _) => return self.draw_over_room(overlay),
            (Screen::Replay, _, Some(viewer)) => return viewer.draw(overlay, self.profile.device),
            (Screen::Title, ..) => title::draw(overlay, &self.profile),
            // These two are judged by what lies behind them.
            (Screen::Over | Screen::Options(Section::Picture | Section::Comfort), ..) => {}
            _ => overlay.veil(0.55),
        }
        let first = overlay.sprites.len();
        match self.menu() {
            None => self.text_entry.draw(overlay),
            Some((panel, menu)) => {
                if let Some(panel) = &panel {
                    panel.draw(overlay);
                    self.draw_in_panel(overlay, panel);
                }
                menu.draw(overlay, self.selected(&menu));
            }
        }
        for sprite in &mut overlay.sprites[first..] {
            sprite.place[1] += (to_go * to_go * PANEL_SLIDE_PX) as i16;
        }
        overlay.fade(first, 1.0 - to_go * to_go * 0.7);
    }

    /// What a screen has besides its menu.
    fn draw_in_panel(&self, overlay: &mut Overlay, panel: &Panel) {
        match (self.screen(), &self.run) {
            (Screen::Over, Some(run)) => game_over::draw_summary(overlay, run, panel),
            (Screen::Over, None) => {
                if let Some(summary) = self.visit.as_ref().and_then(Visit::summary) {
                    room::draw_summary(overlay, panel, &summary);
                }
            }
            (Screen::Online(mode), _) => online::draw(overlay, panel, mode),
            (Screen::Room, _) => self
                .visit
                .iter()
                .for_each(|visit| room::draw_seats(overlay, panel, &visit.guest)),
            (Screen::Mode, _) => {
                let seats = self.controls.seats(self.plan.mode, self.plan.players);
                mode_page::draw(overlay, panel, &self.plan, &self.profile, &seats);
            }
            (Screen::Resuming, _) => {
                if let Some(share) = self.resuming.as_ref().and_then(Resuming::share_done) {
                    resuming::draw_bar(overlay, panel, share);
                }
            }
            (Screen::Paused, Some(run)) if overlay.bounds.max.y - panel.frame.max.y > 170.0 => {
                self.draw_legend(overlay, run.launch.setup.mode, run.launch.setup.players);
            }
            _ => {}
        }
    }

    /// The main mode has the title screen and the coach for this.
    fn draw_legend(&self, overlay: &mut Overlay, mode: &ModeInfo, players: usize) {
        if mode.name != MAIN_MODE.name {
            let aside = overlay
                .aside
                .filter(|_| self.profile.device != Device::Touch);
            Legend::new(mode, &self.profile).draw_plate(
                overlay,
                aside.map_or(self.prompt_room(mode), |aside| aside.shrunk(8.0)),
                &self.controls.seats(mode, players),
            );
        }
    }

    /// Where a prompt may go: between the buttons of a touch screen, or else above them.
    fn prompt_room(&self, mode: &ModeInfo) -> Rect {
        let bounds = self.viewport.overlay_bounds;
        let mut room = bounds.shrunk(8.0);
        let buttons = touch_buttons(mode, bounds).into_iter();
        for button in buttons.filter(|_| self.profile.device == Device::Touch) {
            let half_gap =
                (button.rect.centre().x - bounds.centre().x).abs() - button.rect.size().x / 2.0;
            if half_gap > NARROWEST_PROMPT_PX / 2.0 {
                room.min.x = room.min.x.max(bounds.centre().x - half_gap);
                room.max.x = room.max.x.min(bounds.centre().x + half_gap);
            } else {
                room.max.y = room.max.y.min(button.rect.min.y - 8.0);
            }
        }
        room
    }

    fn draw_over_play(&self, overlay: &mut Overlay, run: &Run) {
        let button = pause_button(overlay.bounds);
        let is_touch = self.profile.device == Device::Touch;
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
                (score_text(run.launch.setup.mode, best), palette::TEXT)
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

        let news = (!self.has_focus).then_some("The game starts when you come back");
        let setup = &run.launch.setup;
        self.draw_prompts(
            overlay,
            setup.mode,
            setup.players,
            run.game.status().ticks,
            news,
        );
    }

    fn draw_over_room(&self, overlay: &mut Overlay) {
        if let (Some(visit), Some(game)) = (&self.visit, self.shared_game()) {
            self.draw_prompts(
                overlay,
                game.setup.mode,
                1,
                game.mode().status().ticks,
                visit.trouble().as_deref(),
            );
        }
    }

    /// The news, or else the controls for a game's first seconds, and the buttons of a touch screen.
    fn draw_prompts(
        &self,
        overlay: &mut Overlay,
        mode: &ModeInfo,
        players: usize,
        tick: u32,
        news: Option<&str>,
    ) {
        let is_touch = self.profile.device == Device::Touch;
        if is_touch {
            let centre = pause_button(overlay.bounds).centre();
            overlay.icon(
                overlay.art.flipbooks.pause_button.nth(0),
                centre,
                palette::WHITE,
            );
        }
        let ticks_left = LEGEND_TICKS.saturating_sub(tick);
        if let Some(words) = news {
            let size = vec2(overlay.width(words, Size::Small), 22.0);
            let centre = plate(overlay, size, self.prompt_room(mode)).centre();
            overlay.label(words, centre, Align::Centre, palette::TEXT);
        } else if ticks_left > 0 && !self.controls.is_asking() {
            let first = overlay.sprites.len();
            self.draw_legend(overlay, mode, players);
            overlay.fade(
                first,
                (ticks_left as f32 / TICKS_PER_SECOND as f32).min(1.0),
            );
        }
        self.controls.draw(overlay, is_touch);
    }
}
