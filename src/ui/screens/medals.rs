//! A mode's medals: what each takes on each difficulty, and which have been won.

use glam::vec2;

use super::{
    rows,
    wording::{capitalised, score_text},
};
use crate::{
    files::medals,
    modes::ModeInfo,
    play::{medals_on, stress::short_number},
    scene::{Align, Overlay, medal::MEDALS, palette},
    ui::{
        context::Context,
        menu::{Menu, Panel, Value},
        menu_screen::{MenuScreen, Rows},
        screen::ScreenId,
        wardrobe::Part,
    },
};

const WIDTH_PX: f32 = 470.0;
const PRESET_COLUMN_PX: f32 = 56.0;
const HEADINGS_PX: f32 = 24.0;
const PRESET_PX: f32 = 62.0;

pub struct Medals(pub &'static ModeInfo);

/// In the few letters that a column has room for.
fn brief_score(mode: &ModeInfo, score: u64) -> String {
    match mode.scores_time {
        true => score_text(mode, score).trim_end_matches(".0").to_owned(),
        false if score < 10_000 => score_text(mode, score),
        false => short_number(score as f64),
    }
}

impl MenuScreen for Medals {
    type Choice = ();

    fn id(&self) -> ScreenId {
        ScreenId::Medals(self.0.name)
    }

    fn menu(&self, cx: &Context) -> Rows<()> {
        let held = cx.profile.medals();
        let count = |of: &dyn Fn(Part) -> usize| Part::ALL.map(of).iter().sum::<usize>();
        let (open, all) = (
            count(&|part| part.open_looks(held)),
            count(&|part| part.names().len()),
        );
        let looks = rows::opens("Choose the looks", ScreenId::Looks)
            .showing(Value::Columns(vec![(format!("{open} of {all}"), 0.0)]));
        let table_px = HEADINGS_PX + medals::of_mode(self.0).len() as f32 * PRESET_PX + 8.0;
        Menu::boxed(
            "Medals",
            vec2(WIDTH_PX, table_px),
            vec![looks, rows::back()],
            cx.bounds(),
        )
    }

    fn draw_in_panel(&self, overlay: &mut Overlay, panel: &Panel, cx: &Context) {
        let (mode, room) = (self.0, panel.content());
        let column_px = (room.size().x - PRESET_COLUMN_PX) / MEDALS.len() as f32;
        let at = |medal: usize, y: f32| {
            room.min + vec2(PRESET_COLUMN_PX + column_px * (medal as f32 + 0.5), y)
        };
        for (medal, name) in MEDALS.into_iter().enumerate() {
            overlay.centred(name, at(medal, 8.0), palette::DIM);
        }
        for (row, (preset, needed)) in medals::of_mode(mode).iter().enumerate() {
            let y = HEADINGS_PX + PRESET_PX * row as f32 + 18.0;
            let held = medals_on(mode, preset, &cx.profile.scores, &cx.profile.progress);
            let left = room.min + vec2(0.0, y + 6.0);
            overlay.label(&capitalised(preset), left, Align::Left, palette::TEXT);
            for (medal, &score) in needed.0.iter().enumerate() {
                let colour = if medal == held {
                    palette::ACCENT
                } else {
                    palette::DIM
                };
                overlay.medal_or_place(medal, at(medal, y), medal < held);
                overlay.centred(&brief_score(mode, score), at(medal, y + 29.0), colour);
            }
        }
    }
}
