//! The options, a section at a time.

use anyhow::Result;
use glam::vec2;

use super::{key_bindings, rows, settings::Setting};
use crate::{
    files::Settings,
    scene::Overlay,
    ui::{
        Request,
        context::Context,
        menu::{Menu, RowInput},
        menu_screen::{MenuScreen, RowAction, Rows, VEIL, row},
        screen::{Next, ScreenId, Section},
    },
};

pub struct Options(pub Section);

pub enum Choice {
    Change(Setting),
    /// With the number of the one on show.
    KeyTab(usize),
    ResetKeys,
    PickFiles,
    ResetSkin,
}

impl MenuScreen for Options {
    type Choice = Choice;

    fn id(&self) -> ScreenId {
        ScreenId::Options(self.0)
    }

    fn menu(&self, cx: &Context) -> Rows<Choice> {
        let (section, profile) = (self.0, &cx.profile);
        let item = |setting: Setting| {
            let ((label, hint), value) = (setting.words(), setting.value(&profile.settings));
            row(label, Choice::Change(setting))
                .showing(value)
                .hinting(hint)
        };
        let open = |label, section| rows::opens(label, ScreenId::Options(section));
        let mut items = match section {
            Section::All => vec![
                open("Sound", Section::Sound),
                open("Picture", Section::Picture),
                open("Comfort", Section::Comfort),
                open("Controls", Section::Controls),
            ],
            Section::Sound => vec![
                item(Setting::Volume),
                item(Setting::Music),
                item(Setting::Effects),
            ],
            Section::Picture => vec![
                item(Setting::Brightness),
                item(Setting::Quality),
                item(Setting::Fullscreen),
                item(Setting::Vsync),
                item(Setting::FrameRate),
            ],
            Section::Comfort => vec![
                item(Setting::Speed),
                item(Setting::Shake),
                item(Setting::Flashes),
                item(Setting::HighContrast),
            ],
            Section::Controls => vec![
                item(Setting::ToggleLight),
                item(Setting::MouseAim),
                open("Keys and buttons", Section::Keys(0)),
                row("Reset keys and buttons", Choice::ResetKeys),
            ],
            Section::Keys(page) => key_bindings::rows(page, Choice::KeyTab(page), profile),
        };
        if cx.is_page {
            // A browser always waits for the display.
            items.retain(|item| {
                !matches!(
                    item.choice,
                    RowAction::Choose(Choice::Change(Setting::Vsync))
                )
            });
        }
        if section == Section::All {
            let pick = row("Open a level, skin or replay", Choice::PickFiles)
                .hinting("Or drop the files on the page");
            items.extend(cx.is_page.then_some(pick));
            let reset = row("Reset the skin", Choice::ResetSkin);
            items.extend(profile.has_skin().then_some(reset));
        }
        items.push(rows::back());
        let (heading, width) = match section {
            Section::All => ("Options".to_owned(), 330.0),
            Section::Keys(_) => ("Keys and buttons".to_owned(), 480.0),
            _ => (format!("{section:?}"), 480.0),
        };
        Menu::boxed(&heading, vec2(width, 0.0), items, cx.bounds())
    }

    fn choose(&mut self, choice: Choice, input: RowInput, cx: &mut Context) -> Result<Next> {
        match choice {
            Choice::Change(setting) => setting.change(input, cx),
            Choice::KeyTab(tab) => {
                self.0 = Section::Keys(input.pick(tab, key_bindings::TABS.len()))
            }
            Choice::ResetKeys => cx.profile.settings.keys = Settings::default().keys,
            Choice::PickFiles => cx.requests.push(Request::PickFiles),
            Choice::ResetSkin => cx.profile.reset_skin(),
        }
        Ok(Next::Stay)
    }

    fn draw_behind(&self, overlay: &mut Overlay, _: &Context) {
        // These two are judged by what lies behind them.
        if !matches!(self.0, Section::Picture | Section::Comfort) {
            overlay.veil(VEIL);
        }
    }
}
