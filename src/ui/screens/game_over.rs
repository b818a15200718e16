//! The end of a game. Its menu holds back until the end has been seen.

use anyhow::Result;
use glam::{Vec2, vec2};

use super::{
    rows, score_rows,
    summary::{self, LINE_PX},
    verdicts,
};
use crate::{
    audio::Chime,
    files::Key,
    modes::{Outcome, Summary},
    play::{CLIP_SECONDS, Challenge, Run},
    scene::{Align, Overlay, Rect, palette},
    sim::TICKS_PER_SECOND,
    ui::{
        Phase, Request,
        context::{Context, place_in_picture},
        menu::{Menu, Panel, RowInput},
        menu_screen::{MenuScreen, Row, RowAction, Rows, link, row},
        screen::{Event, Needs, Next, ScreenId},
    },
};

/// A win has no iris to watch, and this long to be enjoyed.
const TRIUMPH_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// The menu waits for this long with nothing pressed.
const CALM_TICKS: u32 = 30;
const GAP_PX: f32 = 16.0;
/// What a panel takes of the screen's height for its frame and its heading.
const FRAME_PX: f32 = 86.0;
/// The summary gives way before a row gets lower than this.
const LOWEST_ROW_PX: f32 = 32.0;
/// On a wide screen that is lower than this, the rows always stand beside the summary.
const LOWEST_STACK_PX: f32 = 600.0;

pub enum Choice {
    Replay(score_rows::Choice),
    Challenge(Challenge),
}

impl From<score_rows::Choice> for Choice {
    fn from(choice: score_rows::Choice) -> Self {
        Self::Replay(choice)
    }
}

/// Of a run.
pub struct GameOver {
    exit_label: &'static str,
    /// The tick after the end before which the menu stays away. `None` once it has come.
    hidden_until: Option<u32>,
}

fn is_won(run: &Run) -> bool {
    run.game.status().outcome == Outcome::Won
}

/// Space is the light or the jump, and a player may still be hammering it.
fn is_space(event: &Event) -> bool {
    matches!(event, Event::Key(key, _) if key.name() == "Space")
}

impl GameOver {
    pub fn new(exit_label: &'static str, cx: &Context) -> Self {
        let is_won = cx.session.run().is_some_and(is_won);
        Self {
            exit_label,
            hidden_until: Some(if is_won { TRIUMPH_TICKS } else { 0 }),
        }
    }

    fn items(&self, run: &Run, cx: &Context) -> Vec<Row<Choice>> {
        let profile = &cx.profile;
        let again = profile.by_device(
            "Press Enter to play again",
            "Press A to play again",
            "Tap to play again",
        );
        let mut items = vec![link(again, Next::Retry)];
        if let Some(score) = &run.score {
            items.extend(score_rows::name("Enter your name", score, cx));
            items.extend(score_rows::send(score, cx));
        }
        let has_new_look = !verdicts::new_looks(run).is_empty();
        items.extend(has_new_look.then(|| rows::opens("Try the new look", ScreenId::Looks)));
        items.push(score_rows::watch());
        let (what, verb) = if cx.is_page {
            ("link", "Download")
        } else {
            ("command", "Save")
        };
        items.extend(Challenge::of(&run.game).map(|challenge| {
            row(
                &format!("Copy a challenge {what}"),
                Choice::Challenge(challenge),
            )
        }));
        items.extend([
            rows::opens(
                &format!("{verb} the last {CLIP_SECONDS} s as a GIF"),
                ScreenId::Gif,
            ),
            score_rows::save(cx),
            link(self.exit_label, Next::Home),
        ]);
        items
    }
}

/// The summary's size, and whether it stands beside so many rows and not above them.
fn summary_layout(run: &Run, rows: usize, cx: &Context) -> (Vec2, bool) {
    let (screen, scores) = (cx.bounds().size(), &cx.profile.scores);
    let above_px = screen.y - FRAME_PX - rows as f32 * LOWEST_ROW_PX;
    let is_beside = screen.x > screen.y
        && (screen.y < LOWEST_STACK_PX || above_px < summary::least_height(run, scores));
    let most_px = if is_beside {
        screen.y - FRAME_PX
    } else {
        above_px
    };
    (summary::size(run, scores, most_px), is_beside)
}

impl MenuScreen for GameOver {
    type Choice = Choice;
    const TAP_ANYWHERE: bool = true;

    fn id(&self) -> ScreenId {
        ScreenId::Over
    }

    fn menu(&self, cx: &Context) -> Rows<Choice> {
        let (Some(run), bounds) = (cx.session.run(), cx.bounds()) else {
            return Menu::within(vec![link(self.exit_label, Next::Home)], cx.bounds());
        };
        let (mode, items) = (run.game.mode(), self.items(run, cx));
        let (summary, is_beside) = summary_layout(run, items.len(), cx);
        // A game for time always ends the same way. Any other's heading says who won.
        let heading = match run.launch.setup.mode.scores_time {
            true if run.has_beaten_challenge() => "You beat it!",
            true if run.has_beaten_best() && run.launch.beat.is_none() => "A new best!",
            _ => mode.summary().heading,
        };
        if is_beside {
            let height = summary.y.max(Menu::height_of(&items));
            let panel = Panel::centred(heading, vec2(2.0 * summary.x, height), bounds);
            return Menu::in_panel(items, panel, vec2(summary.x + GAP_PX, 0.0));
        }
        let mario = place_in_picture(mode, mode.leading_seat(), &cx.viewport);
        let area = clear_of(cx.viewport.overlay_from_picture(mario), summary.x, bounds);
        Menu::boxed(heading, summary, items, area)
    }

    fn choose(&mut self, choice: Choice, _: RowInput, cx: &mut Context) -> Result<Next> {
        match (choice, cx.session.run()) {
            (Choice::Replay(choice), Some(run)) => {
                return score_rows::choose(choice, run.game.replay(), cx);
            }
            (Choice::Replay(_), None) => {}
            (Choice::Challenge(challenge), _) if cx.is_page => {
                cx.requests.push(Request::CopyLink(challenge.query()))
            }
            (Choice::Challenge(challenge), _) => cx.copy(&challenge.command())?,
        }
        Ok(Next::Stay)
    }

    fn back(&self) -> Option<RowAction<Choice>> {
        Some(RowAction::Go(Next::Home))
    }

    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Result<Option<Next>> {
        let (Some(until), Some(run)) = (&mut self.hidden_until, cx.session.run()) else {
            return Ok(is_space(event).then_some(Next::Stay));
        };
        let (effects, keys) = (&run.game.effects, &cx.profile.settings.keys);
        let is_button = |key: Key| {
            keys.all_actions_of(key)
                .any(|action| !action.is_direction())
        };
        let calm_at = (*until).max(effects.overtime() + CALM_TICKS);
        match *event {
            Event::Frame if effects.iris_has_closed() && effects.overtime() >= *until => {
                let score = run.game.status().score;
                let has_medal = run
                    .medals
                    .is_some_and(|hunt| hunt.held_at(score) > hunt.held);
                if run.has_beaten_best() || run.has_beaten_challenge() || has_medal {
                    cx.audio.chime(Chime::NewBest);
                }
                self.hidden_until = None;
                return Ok(Some(Next::Reveal));
            }
            Event::Key(key, _) if is_button(key) => *until = calm_at,
            Event::Key(key, _) if matches!(key.name(), "Enter" | "PadStart") && !is_won(run) => {
                cx.audio.chime(Chime::Select);
                return Ok(Some(Next::Retry));
            }
            Event::Pointer(pointer) if pointer.phase == Phase::Down => *until = calm_at,
            _ => {}
        }
        Ok(Some(Next::Stay))
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs::hiding_if(self.hidden_until.is_some())
    }

    fn draw_behind(&self, _: &mut Overlay, _: &Context) {}

    fn draw_in_panel(&self, overlay: &mut Overlay, panel: &Panel, cx: &Context) {
        if let Some(run) = cx.session.run() {
            let (size, _) = summary_layout(run, self.items(run, cx).len(), cx);
            let area = Rect::new(panel.content().min, size.min(panel.content().size()));
            summary::draw(overlay, run, &cx.profile.scores, area);
        }
    }
}

/// The part of a wide screen where a panel leaves Mario in view.
fn clear_of(mario: Vec2, panel_px: f32, bounds: Rect) -> Rect {
    let (mut area, width, offset) = (bounds, bounds.size().x, mario.x - bounds.centre().x);
    if width > 2.5 * panel_px && offset.abs() < panel_px * 0.75 {
        match offset < 0.0 {
            true => area.min.x = bounds.max.x - width * 0.42,
            false => area.max.x = bounds.min.x + width * 0.42,
        }
    }
    area
}

/// Of a room's game.
pub struct RoomOver;

pub struct BackToLobby;

fn room_summary(cx: &Context) -> Option<Summary> {
    Some(cx.session.online_game()?.summary(&cx.session.room()?.names))
}

impl MenuScreen for RoomOver {
    type Choice = BackToLobby;
    const TAP_ANYWHERE: bool = true;

    fn id(&self) -> ScreenId {
        ScreenId::Over
    }

    fn menu(&self, cx: &Context) -> Rows<BackToLobby> {
        let items = vec![
            row("Back to the room", BackToLobby),
            link("Leave", Next::Home),
        ];
        let (heading, lines) =
            room_summary(cx).map_or(("", 0), |summary| (summary.heading, summary.lines.len()));
        Menu::boxed(
            heading,
            vec2(380.0, lines as f32 * LINE_PX + 14.0),
            items,
            cx.bounds(),
        )
    }

    fn choose(&mut self, _: BackToLobby, _: RowInput, cx: &mut Context) -> Result<Next> {
        if let Some(room) = cx.session.room_mut() {
            room.client.game = None;
        }
        Ok(Next::Stay)
    }

    fn back(&self) -> Option<RowAction<BackToLobby>> {
        Some(RowAction::Choose(BackToLobby))
    }

    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Result<Option<Next>> {
        Ok((self.needs(cx).hiding || is_space(event)).then_some(Next::Stay))
    }

    fn needs(&self, cx: &Context) -> Needs {
        let game = cx.session.online_game();
        Needs::hiding_if(game.is_some_and(|game| game.effects.overtime() < TRIUMPH_TICKS))
    }

    fn draw_behind(&self, _: &mut Overlay, _: &Context) {}

    fn draw_in_panel(&self, overlay: &mut Overlay, panel: &Panel, cx: &Context) {
        let lines = room_summary(cx).map_or(Vec::new(), |summary| summary.lines);
        let pen = vec2(
            panel.content().centre().x,
            panel.content().min.y + LINE_PX / 2.0,
        );
        overlay.lines(&lines, pen, Align::Centre, LINE_PX, palette::TEXT);
    }
}
