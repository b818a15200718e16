//! Today's challenge, before it is played: its twist, the streak, and the time that is left.

use anyhow::Result;
use glam::{Vec2, vec2};

use super::{
    rows,
    summary::LINE_PX,
    wording::{capitalised, streak_text},
};
use crate::{
    files::Board,
    modes::ModeInfo,
    play::{Date, Launch, Streak, board},
    scene::{Align, Overlay, Rect, palette},
    ui::{
        context::Context,
        menu::{Menu, Panel, RowInput},
        menu_screen::{MenuScreen, Rows, row},
        screen::{Next, ScreenId},
    },
};

const ABOUT: Vec2 = vec2(410.0, 196.0);
/// Today, and the days before it.
const DAYS_SHOWN: u64 = 7;
const DAY_PX: f32 = 34.0;

pub struct Daily {
    pub mode: &'static ModeInfo,
    pub players: usize,
}

pub struct Play;

impl MenuScreen for Daily {
    type Choice = Play;

    fn id(&self) -> ScreenId {
        ScreenId::Daily(self.mode.name, self.players)
    }

    fn menu(&self, cx: &Context) -> Rows<Play> {
        let board = board(self.mode, Board::DAILY, self.players);
        let items = vec![
            row("Play", Play).showing(rows::best_on(&board, self.mode, &cx.profile)),
            rows::opens("Scores", ScreenId::Scores(board)),
            rows::back(),
        ];
        let twist = Date::today().twist(self.mode);
        let heading = twist.map_or(capitalised(self.mode.name), |twist| twist.title.to_owned());
        Menu::boxed(&heading, ABOUT, items, cx.bounds())
    }

    fn choose(&mut self, _: Play, _: RowInput, _: &mut Context) -> Result<Next> {
        Ok(Next::Play(Box::new(Launch::daily(
            self.mode,
            self.players,
        )?)))
    }

    fn draw_in_panel(&self, overlay: &mut Overlay, panel: &Panel, cx: &Context) {
        let (room, today) = (panel.content(), Date::today());
        let at = |y: f32| room.centre().with_y(room.min.y + y);
        let line = today
            .twist(self.mode)
            .map_or(self.mode.goal, |twist| twist.line);
        let lines = overlay.wrap(line, room.size().x);
        let top = 22.0 - LINE_PX * (lines.len() - 1) as f32 / 2.0;
        overlay.lines(&lines, at(top), Align::Centre, LINE_PX, palette::TEXT);

        let streak = Streak::of(self.mode, &cx.profile.scores);
        for back in 0..DAYS_SHOWN {
            let along = ((DAYS_SHOWN - 1) as f32 / 2.0 - back as f32) * DAY_PX;
            let is_played = streak.includes(Date::days_ago(back));
            draw_day(overlay, at(76.0) + Vec2::X * along, is_played, back == 0);
        }
        let (words, colour) = match (streak.days_on(today), streak.includes(today)) {
            (0, _) => (
                "Finish a game today to start a streak".to_owned(),
                palette::TEXT,
            ),
            (days, true) => (streak_text(days), palette::ACCENT),
            (days, false) => (
                format!("Play today to keep your {}", streak_text(days)),
                palette::ACCENT,
            ),
        };
        overlay.centred(&words, at(110.0), colour);

        let minutes = Date::until_tomorrow().as_secs().div_ceil(60);
        let small_print = [
            format!("The challenge of {today}, for everyone"),
            format!(
                "The next is in {} h {} min, at 00:00 UTC",
                minutes / 60,
                minutes % 60
            ),
        ];
        overlay.lines(
            &small_print,
            at(146.0),
            Align::Centre,
            LINE_PX,
            palette::DIM,
        );
    }
}

/// A candle's flame for a day that was played.
fn draw_day(overlay: &mut Overlay, centre: Vec2, is_played: bool, is_today: bool) {
    let tile = Rect::around(centre, Vec2::splat(DAY_PX - 6.0));
    let edge = if is_today {
        palette::ACCENT
    } else {
        palette::SPENT
    };
    overlay.fill(tile, edge);
    overlay.fill(tile.shrunk(2.0), palette::INK);
    let wax = if is_played {
        palette::TEXT
    } else {
        palette::SPENT
    };
    overlay.fill(Rect::around(centre + Vec2::Y * 7.0, vec2(6.0, 10.0)), wax);
    if is_played {
        let flame = overlay.art.flipbooks.flame.nth(0);
        overlay.icon(flame, centre - Vec2::Y * 2.0, palette::WHITE);
    }
}
