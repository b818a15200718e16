//! The title screen: the logo, the goal, the menu and the controls, over a game that a bot plays.

use anyhow::Result;
use glam::{Vec2, vec2};

use super::{
    game_choices::{Choice, GameChoices, goal_rows},
    rows,
    wording::capitalised,
};
use crate::{
    modes::{self, FEATURED_MODE, MAIN_MODE, ROOM_MODES},
    play::board,
    scene::{Align, Frame, Overlay, Rect, Sheet, palette},
    ui::{
        context::Context,
        legend::Legend,
        menu::{Menu, RowInput, Value},
        menu_screen::{MenuScreen, RowAction, Rows, link, row},
        screen::{Next, ScreenId},
    },
};

const COLUMN_PX: f32 = 440.0;
/// The logo and the goal.
const MASTHEAD_PX: f32 = 216.0;
const CONTROLS_PX: f32 = 124.0;
/// The menu takes as much of this range as there is room for.
const MENU_PX: [f32; 2] = [290.0, 380.0];
const GAP_PX: f32 = 14.0;

struct Layout {
    masthead: Rect,
    menu: Rect,
    controls: Rect,
    /// What is darkened to keep the words readable.
    backing: Rect,
}

fn layout(bounds: Rect) -> Layout {
    let block = |corner: Vec2, height: f32| Rect::new(corner.round(), vec2(COLUMN_PX, height));
    let ([least_px, most_px], others_px) = (MENU_PX, MASTHEAD_PX + CONTROLS_PX + 2.0 * GAP_PX);
    let menu_px = |room_px: f32| room_px.clamp(least_px, most_px);
    if bounds.size().y < others_px + least_px {
        let menu_px = menu_px(bounds.size().y - 90.0);
        let [left, right] = [-COLUMN_PX - GAP_PX, GAP_PX].map(|offset| bounds.centre().x + offset);
        let top = bounds.centre().y - (MASTHEAD_PX + CONTROLS_PX + GAP_PX) / 2.0;
        let menu_top = bounds.centre().y - menu_px / 2.0 + 10.0;
        let masthead = block(vec2(left, top), MASTHEAD_PX);
        return Layout {
            masthead,
            controls: block(vec2(left, masthead.max.y + GAP_PX), CONTROLS_PX),
            menu: block(vec2(right, menu_top), menu_px),
            backing: bounds.shrunk(-4000.0),
        };
    }
    let menu_px = menu_px(bounds.size().y - others_px - 40.0);
    // On a wide screen the column stands aside, and leaves the bot in view.
    let left = (bounds.centre().x - COLUMN_PX / 2.0).min(bounds.min.x + 56.0);
    let masthead = block(
        vec2(left, bounds.centre().y - (others_px + menu_px) / 2.0),
        MASTHEAD_PX,
    );
    let menu = block(vec2(left, masthead.max.y + GAP_PX), menu_px);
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

pub struct Title;

impl MenuScreen for Title {
    type Choice = Choice;
    const TAP_ANYWHERE: bool = true;

    fn id(&self) -> ScreenId {
        ScreenId::Title
    }

    fn menu(&self, cx: &Context) -> Rows<Choice> {
        let profile = &cx.profile;
        let chosen = profile.chosen_preset(MAIN_MODE);
        let preset = &MAIN_MODE.presets[chosen];
        let board = board(MAIN_MODE, preset.name, 1);
        let names = MAIN_MODE
            .presets
            .iter()
            .map(|preset| capitalised(preset.name))
            .collect();
        let play = profile.by_device("Press Enter to play", "Press A to play", "Tap to play");
        let mut items = vec![
            row(play, Choice::Play)
                .showing(rows::best_on(&board, MAIN_MODE, profile))
                .hinting(preset.blurb),
            row("", Choice::Difficulty)
                .showing(Value::Tabs { names, chosen })
                .hinting(preset.blurb),
        ];
        items.extend(rows::resume(None, profile));
        let second = FEATURED_MODE;
        items.push(
            rows::opens(&capitalised(second.name), ScreenId::Mode(second.name))
                .hinting(second.goal),
        );
        let others: Vec<String> = modes::in_menu_order()
            .skip(2)
            .map(|mode| capitalised(mode.name))
            .collect();
        items.push(rows::opens("More modes", ScreenId::Modes).hinting(&others.join(", ")));
        items.extend(rows::online(ROOM_MODES[0]));
        items.extend(goal_rows(board, MAIN_MODE, profile));
        items.push(rows::options());
        items.push(
            rows::opens("Benchmark", ScreenId::Benchmark)
                .hinting("How many boos can this machine take?"),
        );
        items.extend((!cx.is_page).then(|| link("Quit", Next::Quit)));
        Menu::within(items, layout(cx.bounds()).menu)
    }

    fn choose(&mut self, choice: Choice, input: RowInput, cx: &mut Context) -> Result<Next> {
        GameChoices::new(MAIN_MODE, &cx.profile)?.choose(choice, input, &mut cx.profile)
    }

    fn back(&self) -> Option<RowAction<Choice>> {
        None
    }

    fn draw_behind(&self, overlay: &mut Overlay, cx: &Context) {
        let (profile, layout) = (&cx.profile, layout(overlay.bounds));
        overlay.fill(layout.backing, palette::faded(palette::INK, 0.72));
        let Rect { min, max } = layout.masthead;
        let at = |y: f32| layout.masthead.centre().with_y(y);
        overlay.icon(Frame::whole(Sheet::Logo), at(min.y + 88.0), palette::WHITE);
        overlay.centred(MAIN_MODE.goal, at(max.y - 16.0), palette::TEXT);

        let corner = layout.controls.min + Vec2::X * 34.0;
        Legend::new(MAIN_MODE, profile).draw(overlay, corner, &[]);
        let footer = profile.by_device("Esc pauses · F11 is fullscreen", "Start pauses", "");
        overlay.label(footer, corner + Vec2::Y * 104.0, Align::Left, palette::DIM);
        let (corner, faint) = (
            overlay.bounds.max - vec2(12.0, 16.0),
            palette::faded(palette::DIM, 0.8),
        );
        overlay.label("An unaffiliated fan game", corner, Align::Right, faint);
    }
}
