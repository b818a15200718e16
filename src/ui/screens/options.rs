//! The options, a section at a time.

use anyhow::Result;
use glam::vec2;

use super::{key_bindings, rows, settings::Setting};
use crate::{
    files::Settings,
    scene::{Font, Overlay},
    ui::{
        Request,
        auto_quality::AutoQuality,
        context::Context,
        graphics::shortened,
        menu::{Menu, RowInput, Value},
        menu_screen::{MenuScreen, Row, Rows, VEIL, row},
        screen::{Next, ScreenId, Section},
    },
};

const WIDE_PX: f32 = 480.0;
/// What the label, the arrows and the panel's frame take of the adapter's row.
const BESIDE_ADAPTER_PX: f32 = 200.0;

pub struct Options(pub Section);

pub enum Choice {
    Change(Setting),
    Adapter,
    /// With the number of the one on show.
    KeyTab(usize),
    ResetKeys,
    PickFiles,
    PickFolder,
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
            Section::Picture => {
                let mut items = vec![
                    item(Setting::Brightness),
                    item(Setting::Quality),
                    item(Setting::Fullscreen),
                ];
                // A browser always waits for the display.
                if !cx.is_page {
                    items.extend([item(Setting::Vsync), item(Setting::FrameLimit)]);
                }
                items.push(item(Setting::FrameRate));
                items.extend((cx.adapters.all.len() > 1).then(|| adapter_row(cx)));
                items
            }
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
        if section == Section::All {
            // Wayland has no dropping.
            let hint = if cx.is_page {
                "Or drop the files on the page"
            } else {
                ""
            };
            items.push(
                row("Open a folder", Choice::PickFolder)
                    .hinting("With a map and its tilesets, a skin or rules"),
            );
            items.push(row("Open a level, skin or replay", Choice::PickFiles).hinting(hint));
            let reset = row("Reset the skin", Choice::ResetSkin);
            items.extend(profile.has_skin().then_some(reset));
        }
        items.push(rows::back());
        let (heading, width) = match section {
            Section::All => ("Options".to_owned(), 330.0),
            Section::Keys(_) => ("Keys and buttons".to_owned(), WIDE_PX),
            _ => (format!("{section:?}"), WIDE_PX),
        };
        Menu::boxed(&heading, vec2(width, 0.0), items, cx.bounds())
    }

    fn choose(&mut self, choice: Choice, input: RowInput, cx: &mut Context) -> Result<Next> {
        match choice {
            Choice::Change(setting) => setting.change(input, cx),
            Choice::Adapter => {
                let all = &cx.adapters.all;
                let place = input.pick(adapter_place(cx), all.len() + 1).checked_sub(1);
                cx.profile.settings.picture.adapter =
                    place.map_or_else(String::new, |place| all[place].clone());
                cx.tuner.quality = AutoQuality::default();
            }
            Choice::KeyTab(tab) => {
                self.0 = Section::Keys(input.pick(tab, key_bindings::TABS.len()))
            }
            Choice::ResetKeys => cx.profile.settings.keys = Settings::default().keys,
            Choice::PickFiles => cx.requests.push(Request::PickFiles),
            Choice::PickFolder => cx.requests.push(Request::PickFolder),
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

/// 0 is whichever is best, and the adapters follow.
fn adapter_place(cx: &Context) -> usize {
    let chosen = cx.adapters.chosen(&cx.profile.settings);
    chosen.map_or(0, |place| place + 1)
}

fn adapter_row(cx: &Context) -> Row<Choice> {
    let (adapters, font) = (&cx.adapters, Font::small(&cx.profile.art));
    let row_px = WIDE_PX.min(cx.bounds().size().x - 50.0);
    let within = |name, room_px: f32| shortened(name, |text| font.width(text) <= room_px);
    let (place, count) = (adapter_place(cx), adapters.all.len() + 1);
    let text = match place {
        0 => "Auto".to_owned(),
        _ => within(&adapters.all[place - 1], row_px - BESIDE_ADAPTER_PX),
    };
    let in_use = within(&adapters.in_use, row_px - font.width("In use: "));
    row("Adapter", Choice::Adapter)
        .showing(Value::pick(text, place, count, count))
        .hinting(&format!("In use: {in_use}"))
}
