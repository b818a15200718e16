//! A mode's own page: what it is, how it is played, and the choices before a game.

use glam::vec2;

use super::{Choice, about_rect, beside, best_on, capitalised, modes::card, online, resume_item};
use crate::{
    files::Board,
    modes::{ModeInfo, Sequence},
    scene::{Overlay, Rect},
    ui::{
        controls::Seat,
        legend::Legend,
        menu::{Item, Menu, Panel, Value},
        plan::{Plan, sequence},
        profile::Profile,
    },
};

const CARD_PX: f32 = 84.0;
const GAP_PX: f32 = 12.0;

/// The height of the picture and the controls.
fn about_px(mode: &ModeInfo) -> f32 {
    CARD_PX + GAP_PX + Legend::height_px(mode)
}

pub fn menu(plan: &Plan, profile: &Profile, bounds: Rect) -> (Panel, Menu) {
    beside(
        &capitalised(plan.mode.name),
        about_px(plan.mode),
        items(plan, profile),
        bounds,
    )
}

fn items(plan: &Plan, profile: &Profile) -> Vec<Item> {
    let (mode, preset) = (plan.mode, &plan.mode.presets[plan.preset]);
    let pick = |text: String, chosen, count, open| Value::Pick {
        text,
        chosen,
        count,
        open,
    };
    let mut items = Vec::from_iter(resume_item("Resume", mode, profile));
    items.push(match plan.lock() {
        Some(lock) => Item::button("Locked", Choice::Play).hinting(&lock),
        None => Item::button(
            if items.is_empty() { "Play" } else { "New game" },
            Choice::Play,
        )
        .showing(best_on(&plan.board(), mode, profile))
        .hinting(preset.blurb),
    });
    if mode.presets.len() > 1 {
        let name = capitalised(preset.name);
        items.push(
            Item::button("Difficulty", Choice::Difficulty)
                .showing(pick(
                    name,
                    plan.preset,
                    mode.presets.len(),
                    plan.open_presets,
                ))
                .hinting(plan.preset_lock().as_deref().unwrap_or(preset.blurb)),
        );
    }
    if let Some(info) = mode
        .levels
        .as_ref()
        .filter(|info| info.sequence != Sequence::FromFirst)
    {
        let title = plan.levels[plan.level].title().to_owned();
        let hint = match sequence(mode) {
            Some(Sequence::AnyOne) => format!("Play on any {}", info.noun),
            _ => format!("Start from any {} that you have reached", info.noun),
        };
        items.push(
            Item::button(&capitalised(info.noun), Choice::Level)
                .showing(pick(title, plan.level, plan.levels.len(), plan.open_levels))
                .hinting(&plan.level_lock().unwrap_or(hint)),
        );
    }
    if mode.max_players > 1 {
        let (players, most) = (plan.players, mode.max_players);
        items.push(
            Item::button("Players", Choice::Players)
                .showing(pick(players.to_string(), players - 1, most, most))
                .hinting(match mode.controls.takes_turns {
                    true => "Take turns on the same controls",
                    false => "On a pad each, or sharing the keyboard",
                }),
        );
    }
    items.extend(online::entrance(mode));
    let daily = Board {
        rules: Board::DAILY.to_owned(),
        ..plan.board()
    };
    items.push(daily_item(&daily, mode, profile));
    items.push(Item::button("Scores", Choice::Scores));
    items.push(Item::button("Back", Choice::Back));
    items
}

pub fn daily_item(board: &Board, mode: &ModeInfo, profile: &Profile) -> Item {
    Item::button("Daily challenge", Choice::Daily)
        .showing(best_on(board, mode, profile))
        .hinting("The same night for everyone, new at 00:00 UTC")
}

/// Everything in the panel but the menu.
pub fn draw(overlay: &mut Overlay, panel: &Panel, plan: &Plan, profile: &Profile, seats: &[Seat]) {
    let top = about_rect(panel, CARD_PX);
    Item::button("", Choice::Back)
        .showing(card(plan.mode, String::new()))
        .draw(overlay, top, false);
    let corner = vec2(top.min.x + 8.0, top.max.y + GAP_PX);
    Legend::new(plan.mode, profile).draw(overlay, corner, seats);
}
