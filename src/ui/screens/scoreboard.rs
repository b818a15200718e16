//! The top tens. Choosing an entry plays its replay.

use anyhow::Result;
use glam::{Vec2, vec2};

use super::{
    online_board::OnlineBoard,
    rows,
    wording::{as_sentence, board_name, capitalised, score_text},
};
use crate::{
    files::{Board, Replay, Score, Scores},
    modes::{MODES, ModeInfo},
    play::board,
    scene::{clock_text, grouped_digits},
    ui::{
        context::Context,
        menu::{Menu, Panel, RowInput, Value},
        menu_screen::{MenuScreen, Row, Rows, row},
        profile::Profile,
        screen::{Event, Needs, Next, Screen, ScreenId},
    },
};

const WIDTH_PX: f32 = 640.0;
/// Room for a full board. A shorter one starts at the same height, so the tabs stay put.
const HEIGHT_PX: f32 = 524.0;
/// A generous width for a letter of a tab's name.
const LETTER_PX: f32 = 11.0;

struct Scoreboard {
    /// A place in [`MODES`].
    mode: usize,
    board: Board,
    /// The server's board, in place of the player's own.
    online: Option<OnlineBoard>,
}

enum Choice {
    YoursOrOnline,
    Mode,
    Board,
    /// The replay of the entry in this place.
    Watch(usize),
}

/// At `board`, or else at the same rules for one player.
pub fn open(board: &Board, profile: &Profile) -> Box<dyn Screen> {
    let mode = MODES.iter().position(|mode| mode.name == board.mode);
    let mut screen = Scoreboard {
        mode: mode.unwrap_or(0),
        board: board.clone(),
        online: None,
    };
    if profile.scores.on(board).next().is_none() {
        screen.board.players = 1;
    }
    screen.open_at(1 + usize::from(profile.server().is_some()))
}

impl Scoreboard {
    /// One for each difficulty and today's challenge, and those that several players have begun.
    /// With the place among them of the one on show.
    fn boards(&self, scores: &Scores) -> (Vec<Board>, usize) {
        let mode = MODES[self.mode];
        let rules = mode
            .presets
            .iter()
            .map(|preset| preset.name)
            .chain([Board::DAILY]);
        let for_players = |players| rules.clone().map(move |rules| board(mode, rules, players));
        let is_begun = |board: &Board| self.online.is_none() && scores.on(board).next().is_some();
        let boards = (1..=mode.max_players).flat_map(for_players);
        let boards: Vec<Board> = boards
            .filter(|board| board.players == 1 || is_begun(board))
            .collect();
        let is_shown = |board: &Board| {
            (&board.rules, board.players) == (&self.board.rules, self.board.players)
        };
        let shown = boards.iter().position(is_shown).unwrap_or(0);
        (boards, shown)
    }
}

impl MenuScreen for Scoreboard {
    type Choice = Choice;

    fn id(&self) -> ScreenId {
        ScreenId::Scores(self.board.clone())
    }

    fn menu(&self, cx: &Context) -> Rows<Choice> {
        let mut panel = Panel::centred("Scores", vec2(WIDTH_PX, HEIGHT_PX), cx.bounds());
        let (mode, width) = (MODES[self.mode], panel.content().size().x);
        let (entries, trouble): (Vec<&Score>, _) = match self.online.as_ref().map(OnlineBoard::top)
        {
            None => (cx.profile.scores.on(&self.board).collect(), None),
            Some(Ok(top)) => (top.iter().collect(), None),
            Some(Err(trouble)) => (Vec::new(), Some(trouble)),
        };
        let hint = trouble.unwrap_or(match entries.is_empty() {
            true => "No scores yet. The boos are waiting for you!",
            false => "Choose a score to watch its replay",
        });
        let mode_names = MODES.iter().map(|mode| capitalised(mode.name)).collect();
        let (boards, shown) = self.boards(&cx.profile.scores);
        let mut items = vec![
            chooser("Mode", Choice::Mode, mode_names, self.mode, width),
            chooser(
                "Difficulty",
                Choice::Board,
                boards.iter().map(board_name).collect(),
                shown,
                width,
            ),
        ];
        items[1].takes_left_right = true;
        if cx.profile.server().is_some() {
            let (names, chosen) = (
                vec!["Yours".to_owned(), "Online".to_owned()],
                self.online.is_some().into(),
            );
            items.insert(0, chooser("", Choice::YoursOrOnline, names, chosen, width));
        }
        items
            .iter_mut()
            .for_each(|item| hint.clone_into(&mut item.hint));
        let entries = entries.into_iter().enumerate();
        items
            .extend(entries.map(|(place, entry)| entry_row(mode, place, entry, width >= WIDTH_PX)));
        items.push(rows::back().hinting(hint));
        panel.frame.max.y -= (panel.content().size().y - Menu::height_of(&items)).max(0.0);
        Menu::in_panel(items, panel, Vec2::ZERO)
    }

    fn choose(&mut self, choice: Choice, input: RowInput, cx: &mut Context) -> Result<Next> {
        let (profile, mut is_online) = (&cx.profile, self.online.is_some());
        match (choice, &mut self.online) {
            (Choice::Watch(place), Some(online)) => {
                return online.fetch_replay(place).map(|()| Next::Stay);
            }
            (Choice::Watch(place), None) => {
                let path = profile
                    .scores
                    .on(&self.board)
                    .nth(place)
                    .map(Score::replay_path);
                let replay = Replay::load(&*profile.store, &path.unwrap_or_default())?;
                return Ok(Next::Watch(Box::new(replay)));
            }
            (Choice::YoursOrOnline, _) => is_online = input.pick(is_online.into(), 2) == 1,
            (Choice::Mode, _) => {
                self.mode = input.pick(self.mode, MODES.len());
                let mode = MODES[self.mode];
                self.board = board(mode, mode.presets[profile.chosen_preset(mode)].name, 1);
            }
            (Choice::Board, _) => {
                let (mut boards, shown) = self.boards(&profile.scores);
                self.board = boards.swap_remove(input.pick(shown, boards.len()));
            }
        }
        self.online = None;
        if let Some(server) = profile.server().filter(|_| is_online) {
            self.board.players = 1;
            self.online = Some(OnlineBoard::fetch(self.board.clone(), server)?);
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
    let (longest, count) = (names.iter().map(String::len).max(), names.len());
    if (longest.unwrap_or(0) * count) as f32 * LETTER_PX < width - 40.0 {
        return row("", choice).showing(Value::Tabs { names, chosen });
    }
    let name = names.get(chosen).cloned().unwrap_or_default();
    row(label, choice).showing(Value::pick(name, chosen, count, count))
}

fn entry_row(mode: &ModeInfo, place: usize, entry: &Score, is_wide: bool) -> Row<Choice> {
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
    row(
        &format!("{}. {}", place + 1, entry.name),
        Choice::Watch(place),
    )
    .showing(Value::Columns(columns))
    .hinting(&hint.collect::<Vec<_>>().join(" · "))
}
