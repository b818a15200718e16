//! The title screen: the logo, the goal, the menu and the controls, over a game that a bot plays.

use glam::{Vec2, vec2};

use super::{Choice, Screen, capitalised, options::Section};
use crate::{
    files::Board,
    modes::{MAIN_MODE, Preset},
    play::Date,
    scene::{Align, Frame, Overlay, Rect, Sheet, clock_text, palette},
    ui::{
        coach::Prompt,
        menu::{Item, Menu, Value},
        profile::Profile,
    },
};

const COLUMN_PX: f32 = 440.0;
/// The logo and the goal.
const MASTHEAD_PX: f32 = 216.0;
const CONTROLS_PX: f32 = 124.0;
const MENU_PX: f32 = 262.0;
const GAP_PX: f32 = 14.0;

pub fn chosen_preset(profile: &Profile) -> (usize, &'static Preset) {
    let find = |name: &str| {
        MAIN_MODE
            .presets
            .iter()
            .position(|preset| preset.name.eq_ignore_ascii_case(name))
    };
    let index = find(
        profile
            .offered_difficulty
            .as_ref()
            .unwrap_or(&profile.settings.player.difficulty),
    )
    .or(find(MAIN_MODE.default_preset))
    .unwrap_or(0);
    (index, &MAIN_MODE.presets[index])
}

struct Layout {
    masthead: Rect,
    menu: Rect,
    controls: Rect,
    /// What is darkened to keep the words readable.
    backing: Rect,
}

fn layout(bounds: Rect) -> Layout {
    let block = |corner: Vec2, height: f32| Rect::new(corner.round(), vec2(COLUMN_PX, height));
    let stacked_px = MASTHEAD_PX + MENU_PX + CONTROLS_PX + 2.0 * GAP_PX;
    if bounds.size().y < stacked_px {
        let [left, right] = [-COLUMN_PX - GAP_PX, GAP_PX].map(|offset| bounds.centre().x + offset);
        let masthead = block(
            vec2(
                left,
                bounds.centre().y - (MASTHEAD_PX + CONTROLS_PX + GAP_PX) / 2.0,
            ),
            MASTHEAD_PX,
        );
        return Layout {
            masthead,
            controls: block(vec2(left, masthead.max.y + GAP_PX), CONTROLS_PX),
            menu: block(
                vec2(right, bounds.centre().y - MENU_PX / 2.0 + 20.0),
                MENU_PX,
            ),
            backing: bounds.shrunk(-4000.0),
        };
    }
    // On a wide screen the column stands aside, and leaves the bot in view.
    let left = (bounds.centre().x - COLUMN_PX / 2.0).min(bounds.min.x + 56.0);
    let masthead = block(
        vec2(left, bounds.centre().y - stacked_px / 2.0),
        MASTHEAD_PX,
    );
    let menu = block(vec2(left, masthead.max.y + GAP_PX), MENU_PX);
    Layout {
        masthead,
        menu,
        controls: block(vec2(left, menu.max.y + GAP_PX), CONTROLS_PX),
        backing: Rect::around(
            vec2(menu.centre().x, bounds.centre().y),
            vec2(COLUMN_PX + 48.0, 8000.0),
        ),
    }
}

pub fn menu(profile: &Profile, can_quit: bool, bounds: Rect) -> Menu {
    let (chosen, preset) = chosen_preset(profile);
    let best = |rules: &str| {
        let board = Board {
            mode: MAIN_MODE.name.to_owned(),
            rules: rules.to_owned(),
            date: Date::today().to_string(),
        };
        let best = profile
            .scores
            .on(&board)
            .next()
            .map(|entry| (format!("Best {}", clock_text(entry.ticks.into())), 0.0));
        Value::Columns(best.into_iter().collect())
    };
    let names = MAIN_MODE
        .presets
        .iter()
        .map(|preset| capitalised(preset.name))
        .collect();
    let play = profile.by_device("Press Enter to play", "Press A to play", "Tap to play");
    let mut items = vec![
        Item::button(play, Choice::Play)
            .showing(best(preset.name))
            .hinting(preset.blurb),
        Item::button("", Choice::Difficulty)
            .showing(Value::Tabs { names, chosen })
            .hinting(preset.blurb),
        Item::button("Daily challenge", Choice::Daily)
            .showing(best(Board::DAILY))
            .hinting("The same night for everyone, new at 00:00 UTC"),
        Item::button("Scores", Choice::Open(Screen::Scores)),
        Item::button("Options", Choice::Open(Screen::Options(Section::All))),
    ];
    items.extend(can_quit.then(|| Item::button("Quit", Choice::Quit)));
    Menu::within(items, layout(bounds).menu)
}

/// Everything but the menu.
pub fn draw(overlay: &mut Overlay, profile: &Profile) {
    let Layout {
        masthead,
        controls,
        backing,
        ..
    } = layout(overlay.bounds);
    overlay.fill(backing, palette::faded(palette::INK, 0.72));
    let middle = masthead.centre().x;
    overlay.icon(
        Frame::whole(Sheet::Logo),
        vec2(middle, masthead.min.y + 88.0),
        palette::WHITE,
    );
    overlay.label(
        MAIN_MODE.goal,
        vec2(middle, masthead.max.y - 16.0),
        Align::Centre,
        palette::TEXT,
    );

    let rows = [
        ("Move", Prompt::to_move(profile)),
        ("Shine", Prompt::to_shine(profile)),
        Prompt::to_aim(profile),
    ];
    for (index, (name, prompt)) in rows.iter().enumerate() {
        let y = controls.min.y + 14.0 + 30.0 * index as f32;
        overlay.label(
            name,
            vec2(controls.min.x + 34.0, y),
            Align::Left,
            palette::DIM,
        );
        prompt.draw(overlay, vec2(controls.min.x + 160.0, y), Align::Left);
    }
    let footer = profile.by_device("Esc pauses · F11 is fullscreen", "Start pauses", "");
    overlay.label(
        footer,
        vec2(controls.min.x + 34.0, controls.min.y + 104.0),
        Align::Left,
        palette::DIM,
    );
    let corner = overlay.bounds.max - vec2(12.0, 16.0);
    overlay.label(
        "An unaffiliated fan game",
        corner,
        Align::Right,
        palette::faded(palette::DIM, 0.8),
    );
}
