//! The top tens: the player's own, and the server's.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{
    online_board::OnlineBoard,
    rows,
    score_table::{Layout, Table, layout},
    wording::{as_sentence, board_name, capitalised},
};
use crate::{
    files::{Board, Score, Scores},
    modes::{self, MAIN_MODE, ModeInfo},
    play::{Date, board, board_on, is_current},
    scene::Overlay,
    ui::{
        context::Context,
        menu::{Menu, Panel, RowInput, Value},
        menu_screen::{MenuScreen, Row, RowAction, Rows, row},
        profile::Profile,
        screen::{Event, Needs, Next, Screen, ScreenId},
    },
};

/// A generous width for a letter of a tab's name.
const LETTER_PX: f32 = 11.0;
/// How far back a server's daily boards can be browsed.
const ONLINE_DAYS: u64 = 366;

struct Scoreboard {
    mode: &'static ModeInfo,
    board: Board,
    /// The server's board, in place of the player's own.
    online: Option<OnlineBoard>,
}

enum Choice {
    YoursOrOnline,
    Mode,
    Board,
    Day,
    /// The replay of this row of the server's board.
    Watch(usize),
}

/// At `board`, or else at the same rules for one player.
pub fn open(board: &Board, profile: &Profile) -> Box<dyn Screen> {
    let mut screen = Scoreboard {
        mode: modes::find(&board.mode).unwrap_or(MAIN_MODE),
        board: board.clone(),
        online: None,
    };
    if profile.scores.on(board).next().is_none() {
        screen.board.players = 1;
    }
    screen.open_at(1 + usize::from(profile.server().is_some()))
}

/// A list to choose from, with the place in it of the one on show.
fn with_place<T>(
    all: impl IntoIterator<Item = T>,
    is_shown: impl Fn(&T) -> bool,
) -> (Vec<T>, usize) {
    let all = Vec::from_iter(all);
    let place = all.iter().position(is_shown).unwrap_or(0);
    (all, place)
}

impl Scoreboard {
    /// A server ranks only the modes that a replay can prove a score in.
    fn modes(&self, is_online: bool) -> (Vec<&'static ModeInfo>, usize) {
        let modes = modes::in_menu_order().filter(|mode| !is_online || mode.is_solitary());
        with_place(modes, |mode| mode.name == self.mode.name)
    }

    /// The player's own entries under these rules, of any day.
    fn entries_like<'a>(
        &self,
        board: &'a Board,
        scores: &'a Scores,
    ) -> impl Iterator<Item = &'a Score> {
        scores.all().iter().filter(|score| {
            (&score.mode, &score.rules, score.players) == (&board.mode, &board.rules, board.players)
        })
    }

    /// One for each difficulty and the daily challenge, those that several players have begun, and
    /// those of earlier tunings.
    fn boards(&self, scores: &Scores) -> (Vec<Board>, usize) {
        let mode = self.mode;
        let rules = mode
            .presets
            .iter()
            .map(|preset| preset.name)
            .chain([Board::DAILY]);
        let for_players = |players| rules.clone().map(move |rules| board(mode, rules, players));
        let is_begun = |board: &Board| {
            self.online.is_none() && self.entries_like(board, scores).next().is_some()
        };
        // A daily board's tuning goes with its day.
        let is_same = |one: &Board, other: &Board| {
            (&one.rules, one.players) == (&other.rules, other.players)
                && (one.rules == Board::DAILY || one.tuning == other.tuning)
        };
        let boards = (1..=mode.max_players).flat_map(for_players);
        let mut boards =
            Vec::from_iter(boards.filter(|board| board.players == 1 || is_begun(board)));
        let is_listed = |score: &&Score| self.online.is_none() && score.mode == mode.name;
        for old in scores.all().iter().filter(is_listed).map(Score::board) {
            if !boards.iter().any(|board| is_same(board, &old)) {
                boards.push(old);
            }
        }
        with_place(boards, |board| is_same(board, &self.board))
    }

    /// The daily boards in order, up to today's. Of the player's own, only those with a score.
    fn days(&self, scores: &Scores) -> (Vec<Board>, usize) {
        let (recent, own) = match self.online {
            Some(_) => (ONLINE_DAYS, None),
            None => (1, Some(self.entries_like(&self.board, scores))),
        };
        let on_day = |days| {
            board_on(
                Date::days_ago(days),
                self.mode,
                Board::DAILY,
                self.board.players,
            )
        };
        let played = own.into_iter().flatten().map(Score::board);
        let days = (0..recent)
            .map(on_day)
            .chain(played)
            .chain([self.board.clone()]);
        let days: BTreeMap<_, _> = days
            .map(|day| {
                (
                    (day.date.clone(), is_current(&day), day.tuning.clone()),
                    day,
                )
            })
            .collect();
        with_place(days.into_values(), |day| *day == self.board)
    }

    fn choosers(&self, width_px: f32, profile: &Profile) -> Vec<Row<Choice>> {
        let is_online = self.online.is_some();
        let mut items = Vec::from_iter(profile.server().map(|_| {
            let names = vec!["Yours".to_owned(), "Online".to_owned()];
            chooser("", Choice::YoursOrOnline, names, is_online.into(), width_px)
        }));
        let (modes, shown) = self.modes(is_online);
        let names = modes.iter().map(|mode| capitalised(mode.name)).collect();
        items.push(chooser("Mode", Choice::Mode, names, shown, width_px));
        let (boards, shown) = self.boards(&profile.scores);
        let names = boards.iter().map(board_name).collect();
        let mut difficulty = chooser("Difficulty", Choice::Board, names, shown, width_px);
        difficulty.takes_left_right = true;
        items.push(difficulty);
        if self.board.rules == Board::DAILY {
            let day = match self.board.date == Date::today().to_string() {
                true => "Today".to_owned(),
                false => self.board.date.clone(),
            };
            items.push(row("Day", Choice::Day).showing(Value::Choice(day)));
        }
        items
    }

    fn entries(&self, table: &Table, scores: &Scores) -> Result<Vec<Row<Choice>>, &'static str> {
        let Some(online) = &self.online else {
            let entries = (1..).zip(scores.on(&self.board)).map(|(place, score)| {
                let open = RowAction::Go(Next::Push(ScreenId::Score(score.clone())));
                table
                    .entry(place, score, false, open)
                    .hinting("Watch it, rename it or keep its replay")
            });
            return Ok(entries.collect());
        };
        let entries = online.rows()?.iter().enumerate().map(|(index, row)| {
            let hint = match (row.has_replay, row.is_own) {
                (false, _) => "The server no longer has its replay",
                (true, true) => "Under your name. Watch its replay",
                (true, false) => "Watch its replay",
            };
            table
                .entry(
                    row.place,
                    &row.score,
                    row.is_bot,
                    RowAction::Choose(Choice::Watch(index)),
                )
                .hinting(hint)
        });
        Ok(entries.collect())
    }

    fn arrange(&self, cx: &Context) -> (Vec<Row<Choice>>, Layout, Table) {
        let bare = layout(0, 0, cx.bounds());
        let table = Table {
            mode: self.mode,
            is_old: match &self.online {
                Some(online) => online.is_old,
                None => !is_current(&self.board),
            },
            width_px: bare.headings.size().x,
        };
        let entries = self.entries(&table, &cx.profile.scores);
        let hint = match &entries {
            Err(trouble) => trouble,
            Ok(entries) if entries.is_empty() => "No scores yet. The boos are waiting for you!",
            Ok(_) if table.is_old => "Set under old rules, and so no best to beat",
            Ok(_) => "Choose a score to see more of it",
        };
        let (choosers, entries) = (
            self.choosers(bare.rows[0].size().x, &cx.profile),
            entries.unwrap_or_default(),
        );
        let layout = layout(choosers.len(), entries.len(), cx.bounds());
        let choosers = choosers.into_iter().map(|item| item.hinting(hint));
        let items = choosers.chain(entries).chain([rows::back().hinting(hint)]);
        (items.collect(), layout, table)
    }

    fn show_mode(&mut self, mode: &'static ModeInfo, profile: &Profile) {
        self.mode = mode;
        self.board = board(mode, mode.presets[profile.chosen_preset(mode)].name, 1);
    }
}

impl MenuScreen for Scoreboard {
    type Choice = Choice;

    fn id(&self) -> ScreenId {
        ScreenId::Scores(self.board.clone())
    }

    fn menu(&self, cx: &Context) -> Rows<Choice> {
        let (items, Layout { panel, rows, .. }, _) = self.arrange(cx);
        let mut menu = Menu::in_grid(items, rows, 1);
        menu.panel = Some(panel);
        menu
    }

    fn draw_in_panel(&self, overlay: &mut Overlay, _: &Panel, cx: &Context) {
        let (_, layout, table) = self.arrange(cx);
        if layout.headings.size().y > 0.0 {
            table.headings().draw_dimmed(overlay, layout.headings);
        }
    }

    fn choose(&mut self, choice: Choice, input: RowInput, cx: &mut Context) -> Result<Next> {
        let (profile, mut is_online) = (&cx.profile, self.online.is_some());
        match choice {
            Choice::Watch(index) => {
                let online = self.online.as_mut();
                online
                    .map(|online| online.fetch_replay(index))
                    .transpose()?;
                return Ok(Next::Stay);
            }
            Choice::YoursOrOnline => {
                is_online = input.pick(is_online.into(), 2) == 1;
                let (modes, shown) = self.modes(is_online);
                if modes[shown].name != self.mode.name {
                    self.show_mode(modes[shown], profile);
                }
            }
            Choice::Mode => {
                let (modes, shown) = self.modes(is_online);
                self.show_mode(modes[input.pick(shown, modes.len())], profile);
            }
            Choice::Board => {
                let (mut boards, shown) = self.boards(&profile.scores);
                self.board = boards.swap_remove(input.pick(shown, boards.len()));
            }
            Choice::Day => {
                let (mut days, shown) = self.days(&profile.scores);
                let next = match input {
                    RowInput::Step(step) => shown.saturating_add_signed(step as isize),
                    _ => shown + 1,
                };
                self.board = days.swap_remove(next.min(days.len() - 1));
            }
        }
        self.online = None;
        if let Some(server) = profile.server().filter(|_| is_online) {
            let day = Date::parse(&self.board.date).unwrap_or_else(Date::today);
            self.board = board_on(day, self.mode, &self.board.rules, 1);
            let name = &profile.settings.player.name;
            self.online = Some(OnlineBoard::fetch_for(self.board.clone(), server, name)?);
        }
        Ok(Next::Stay)
    }

    fn intercept(&mut self, event: &Event, _: &mut Context) -> Result<Option<Next>> {
        let online = self
            .online
            .as_mut()
            .filter(|_| matches!(event, Event::Poll));
        online
            .map(|online| online.poll().map_err(as_sentence))
            .transpose()
    }

    fn needs(&self, _: &Context) -> Needs {
        let quick_polls = self
            .online
            .as_ref()
            .is_some_and(|online| online.request.is_some());
        Needs {
            quick_polls,
            ..Needs::default()
        }
    }
}

/// Tabs where they fit, and otherwise one name at a time.
fn chooser(
    label: &str,
    choice: Choice,
    names: Vec<String>,
    chosen: usize,
    width: f32,
) -> Row<Choice> {
    let (longest, count) = (
        names.iter().map(|name| name.chars().count()).max(),
        names.len(),
    );
    if (longest.unwrap_or(0) * count) as f32 * LETTER_PX < width - 40.0 {
        return row("", choice).showing(Value::Tabs { names, chosen });
    }
    let name = names.get(chosen).cloned().unwrap_or_default();
    row(label, choice).showing(Value::pick(name, chosen, count, count))
}
