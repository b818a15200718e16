//! A mode's own page: what it is, how it is played, and the choices before a game.

use anyhow::Result;
use glam::vec2;

use super::{
    game_choices::{Choice, GameChoices, goal_rows},
    rows::{self, CARD_PX},
    wording::capitalised,
};
use crate::{
    modes::Sequence,
    scene::Overlay,
    ui::{
        context::Context,
        legend::Legend,
        menu::{Menu, Panel, RowInput, Value},
        menu_screen::{MenuScreen, Row, Rows, row},
        profile::Profile,
        screen::{Event, Next, ScreenId},
    },
};

const GAP_PX: f32 = 12.0;

pub struct ModePage(pub GameChoices);

impl MenuScreen for ModePage {
    type Choice = Choice;

    fn id(&self) -> ScreenId {
        ScreenId::Mode(self.0.mode.name)
    }

    fn menu(&self, cx: &Context) -> Rows<Choice> {
        let (mode, items) = (self.0.mode, items(&self.0, &cx.profile));
        let about_px = CARD_PX + GAP_PX + Legend::height_px(mode);
        Menu::beside(&capitalised(mode.name), about_px, items, cx.bounds())
    }

    fn choose(&mut self, choice: Choice, input: RowInput, cx: &mut Context) -> Result<Next> {
        self.0.choose(choice, input, &mut cx.profile)
    }

    /// The notice of a lock goes with the next thing that the player does.
    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Result<Option<Next>> {
        let is_click = matches!(event, Event::Pointer(pointer) if pointer.is_click());
        if (is_click || event.nav().is_some())
            && let Some(lock) = self.0.lock()
        {
            cx.profile.notices.withdraw(&lock);
        }
        Ok(None)
    }

    fn draw_in_panel(&self, overlay: &mut Overlay, panel: &Panel, cx: &Context) {
        let (mode, top) = (self.0.mode, panel.about_rect(CARD_PX));
        rows::draw_card(overlay, mode, top);
        let corner = vec2(top.min.x + 8.0, top.max.y + GAP_PX);
        Legend::new(mode, &cx.profile).draw(
            overlay,
            corner,
            &cx.controls.seats(mode, self.0.players),
        );
    }
}

fn items(choices: &GameChoices, profile: &Profile) -> Vec<Row<Choice>> {
    let (mode, preset) = (choices.mode, &choices.mode.presets[choices.preset]);
    let mut items = Vec::from_iter(rows::resume(Some(mode.name), profile));
    items.push(match choices.lock() {
        Some(lock) => row("Locked", Choice::Play).hinting(&lock),
        None => row(
            if items.is_empty() { "Play" } else { "New game" },
            Choice::Play,
        )
        .showing(rows::best_on(&choices.board(), mode, profile))
        .hinting(preset.blurb),
    });
    if mode.presets.len() > 1 {
        let (name, count) = (capitalised(preset.name), mode.presets.len());
        let value = Value::pick(name, choices.preset, count, choices.open_presets);
        let hint = choices.preset_lock().unwrap_or(preset.blurb.to_owned());
        let difficulty = row("Difficulty", Choice::Difficulty);
        items.push(difficulty.showing(value).hinting(&hint));
    }
    if let Some(info) = mode
        .levels
        .as_ref()
        .filter(|info| info.sequence != Sequence::FromFirst)
    {
        let title = choices.levels[choices.level].title().to_owned();
        let hint = match mode.sequence() {
            Some(Sequence::AnyOne) => format!("Play on any {}", info.noun),
            _ => format!("Start from any {} that you have reached", info.noun),
        };
        let count = choices.levels.len();
        let value = Value::pick(title, choices.level, count, choices.open_levels);
        let level = row(&capitalised(info.noun), Choice::Level).showing(value);
        items.push(level.hinting(&choices.level_lock().unwrap_or(hint)));
    }
    if mode.max_players > 1 {
        let (players, most) = (choices.players, mode.max_players);
        items.push(
            row("Players", Choice::Players)
                .showing(Value::pick(players.to_string(), players - 1, most, most))
                .hinting(match mode.controls.takes_turns {
                    true => "Take turns on the same controls",
                    false => "On a pad each, or sharing the keyboard",
                }),
        );
    }
    items.extend(rows::online(mode));
    items.extend(goal_rows(choices.board(), mode, profile));
    items.push(rows::back());
    items
}
