//! The top tens. Choosing an entry plays its replay.

use glam::vec2;

use super::{Choice, board_name, capitalised, score_text};
use crate::{
    files::{Board, Score, Scores},
    modes::{MODES, ModeInfo},
    scene::{Rect, clock_text, grouped_digits},
    ui::{
        menu::{Item, Menu, Panel, Value},
        online_boards::OnlineBoards,
        profile::Profile,
        run,
    },
};

const WIDTH_PX: f32 = 640.0;
/// Room for a full board. A shorter one starts at the same height, so the tabs stay put.
const HEIGHT_PX: f32 = 524.0;
/// A generous width for a letter of a tab's name.
const LETTER_PX: f32 = 11.0;

/// The board on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Page {
    /// A place in [`MODES`].
    pub mode: usize,
    /// A place among [`Page::boards`].
    pub board: usize,
    /// The server's board, and not the player's own.
    pub is_online: bool,
}

impl Page {
    /// The page of `board`, or else of the same rules for one player.
    pub fn of(board: &Board, scores: &Scores) -> Self {
        let mode = MODES.iter().position(|mode| mode.name == board.mode);
        let mode = mode.unwrap_or(0);
        let boards = Self {
            mode,
            board: 0,
            is_online: false,
        }
        .boards(scores);
        let same = boards.iter().position(|other| other == board);
        let board = same.or(boards.iter().position(|other| other.rules == board.rules));
        let board = board.unwrap_or(0);
        Self {
            mode,
            board,
            is_online: false,
        }
    }

    /// One for each difficulty and today's challenge, and those that several players have begun.
    pub fn boards(self, scores: &Scores) -> Vec<Board> {
        let mode = MODES[self.mode];
        let rules = mode
            .presets
            .iter()
            .map(|preset| preset.name)
            .chain([Board::DAILY]);
        let for_players = |players| {
            let boards = rules.clone().map(|rules| run::board(mode, rules));
            boards.map(move |board| Board { players, ..board })
        };
        let boards = (1..=mode.max_players).flat_map(for_players);
        boards
            .filter(|board| {
                board.players == 1 || (!self.is_online && scores.on(board).next().is_some())
            })
            .collect()
    }

    pub fn entries(self, scores: &Scores) -> Vec<&Score> {
        let boards = self.boards(scores);
        let board = boards.get(self.board).into_iter();
        board.flat_map(|board| scores.on(board)).collect()
    }
}

pub fn menu(profile: &Profile, online: &OnlineBoards, page: Page, bounds: Rect) -> (Panel, Menu) {
    let scores = &*profile.scores;
    let mut panel = Panel::centred("Scores", vec2(WIDTH_PX, HEIGHT_PX), bounds);
    let (mode, width) = (MODES[page.mode], panel.content().size().x);
    let (entries, trouble) = match page.is_online.then(|| online.top()) {
        None => (page.entries(scores), None),
        Some(Ok(top)) => (top.iter().collect(), None),
        Some(Err(trouble)) => (Vec::new(), Some(trouble)),
    };
    let hint = trouble.unwrap_or(match entries.is_empty() {
        true => "No scores yet. The boos are waiting for you!",
        false => "Choose a score to watch its replay",
    });
    let mode_names = MODES.iter().map(|mode| capitalised(mode.name)).collect();
    let board_names = page.boards(scores).iter().map(board_name).collect();
    let mut items = vec![
        chooser("Mode", Choice::BoardMode, mode_names, page.mode, width).hinting(hint),
        chooser("Difficulty", Choice::Board, board_names, page.board, width).hinting(hint),
    ];
    if profile.server().is_some() {
        let names = vec!["Yours".to_owned(), "Online".to_owned()];
        items.insert(
            0,
            chooser("", Choice::BoardPlace, names, page.is_online.into(), width).hinting(hint),
        );
    }
    let entries = entries.into_iter().enumerate();
    items.extend(entries.map(|(place, entry)| entry_item(mode, place, entry, width >= WIDTH_PX)));
    items.push(Item::button("Back", Choice::Back).hinting(hint));
    let menu = Menu::within(items, panel.content());
    panel.frame.max.y -= (panel.content().size().y - Menu::height_of(&menu.items)).max(0.0);
    (panel, menu)
}

/// Tabs where they fit, and otherwise one name at a time.
fn chooser(label: &str, choice: Choice, names: Vec<String>, chosen: usize, width: f32) -> Item {
    let (longest, count) = (names.iter().map(String::len).max(), names.len());
    if (longest.unwrap_or(0) * count) as f32 * LETTER_PX < width - 40.0 {
        return Item::button("", choice).showing(Value::Tabs { names, chosen });
    }
    Item::button(label, choice).showing(Value::Pick {
        text: names.get(chosen).cloned().unwrap_or_default(),
        chosen,
        count,
        open: count,
    })
}

fn entry_item(mode: &ModeInfo, place: usize, entry: &Score, is_wide: bool) -> Item {
    let speed = (entry.speed < 100).then(|| format!("{}%", entry.speed));
    let detail = match (mode.scores_time, &entry.level) {
        (true, _) => grouped_digits(entry.score),
        (false, Some(level)) if is_wide => level.clone(),
        (false, _) => clock_text(entry.ticks.into()),
    };
    let mut columns = vec![(score_text(mode, entry.score), 0.0)];
    if is_wide {
        columns.extend([(detail, 200.0), (entry.date.clone(), 84.0)]);
        columns.extend(speed.clone().map(|speed| (speed, 380.0)));
    } else {
        columns.push((speed.clone().unwrap_or(detail), 84.0));
    }
    let facts = [
        entry.level.clone(),
        speed.map(|speed| format!("{speed} speed")),
    ];
    let hint = facts
        .into_iter()
        .flatten()
        .chain(["Watch the replay".to_owned()]);
    Item::button(
        &format!("{}. {}", place + 1, entry.name),
        Choice::WatchEntry(place),
    )
    .showing(Value::Columns(columns))
    .hinting(&hint.collect::<Vec<_>>().join(" · "))
}
