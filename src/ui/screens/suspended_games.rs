//! The suspended games: to resume one, or to discard one.

use anyhow::Result;
use glam::vec2;

use super::{rows, wording::capitalised};
use crate::{
    files::Suspended,
    play::Launch,
    ui::{
        context::Context,
        menu::{Menu, RowInput, Value},
        menu_screen::{MenuScreen, Row, RowAction, Rows, link, row},
        screen::{Next, ScreenId},
    },
};

const WIDTH_PX: f32 = 410.0;
/// As many as leave every row a finger's height on a phone.
const GAMES_PER_PAGE: usize = 5;

pub struct SuspendedGames {
    only: Option<&'static str>,
    /// What the player came to start, if they came by a link.
    new_game: Option<Launch>,
    page: usize,
    step: Step,
}

pub enum Step {
    Resuming,
    Discarding,
    Confirming(&'static str, Suspended),
}

pub enum Choice {
    /// With how many there are.
    Page(usize),
    GoTo(Step),
    Discard(&'static str, Suspended),
}

impl SuspendedGames {
    pub fn new(only: Option<&'static str>, new_game: Option<Launch>) -> Self {
        Self {
            only,
            new_game,
            page: 0,
            step: Step::Resuming,
        }
    }

    fn list(
        &self,
        cx: &Context,
        row_of: impl Fn(&str, &'static str, Suspended) -> Row<Choice>,
    ) -> Vec<Row<Choice>> {
        let games = rows::suspended_games(self.only, &cx.profile);
        let pages = games.len().div_ceil(GAMES_PER_PAGE);
        let page = self.page.min(pages.saturating_sub(1));
        let shown = games
            .into_iter()
            .skip(page * GAMES_PER_PAGE)
            .take(GAMES_PER_PAGE);
        let mut items: Vec<_> = shown
            .map(|(mode, game)| {
                rows::showing_game(row_of(&capitalised(mode), mode, game.clone()), game)
            })
            .collect();
        if pages > 1 {
            let value = Value::Choice(format!("{} of {pages}", page + 1));
            let mut turn = row("Page", Choice::Page(pages)).showing(value);
            turn.takes_left_right = true;
            items.push(turn);
        }
        items
    }
}

impl MenuScreen for SuspendedGames {
    type Choice = Choice;

    fn id(&self) -> ScreenId {
        ScreenId::Suspended(self.only)
    }

    fn menu(&self, cx: &Context) -> Rows<Choice> {
        let back = |label| row(label, Choice::GoTo(Step::Resuming));
        let (heading, items) = match &self.step {
            Step::Resuming => {
                let mut items = self.list(cx, |label, mode, game| {
                    rows::opens(&format!("Resume {label}"), ScreenId::Resuming(mode, game))
                });
                let discard = row("Discard a game", Choice::GoTo(Step::Discarding));
                let discard = (!items.is_empty()).then_some(discard);
                items.extend(self.new_game.clone().map(|launch| {
                    link("New game", Next::Play(Box::new(launch)))
                        .hinting("The suspended ones are kept")
                }));
                items.extend(discard);
                items.push(rows::back());
                ("Suspended games", items)
            }
            Step::Discarding => {
                let mut items = self.list(cx, |label, mode, game| {
                    row(label, Choice::GoTo(Step::Confirming(mode, game)))
                });
                items.push(back("Cancel"));
                ("Discard which?", items)
            }
            Step::Confirming(mode, game) => {
                let label = format!("Discard {}", capitalised(mode));
                let discard = row(&label, Choice::Discard(mode, game.clone()));
                (
                    "For good?",
                    vec![back("Keep it"), rows::showing_game(discard, game)],
                )
            }
        };
        Menu::boxed(heading, vec2(WIDTH_PX, 0.0), items, cx.bounds())
    }

    fn choose(&mut self, choice: Choice, input: RowInput, cx: &mut Context) -> Result<Next> {
        self.step = match choice {
            Choice::Page(pages) => {
                self.page = input.pick(self.page.min(pages - 1), pages);
                return Ok(Next::Select(0));
            }
            Choice::GoTo(step) => step,
            Choice::Discard(mode, game) => {
                cx.profile
                    .update_progress(move |progress| progress.discard(mode, &game));
                Step::Resuming
            }
        };
        Ok(Next::Select(0))
    }

    fn back(&self) -> Option<RowAction<Choice>> {
        Some(match self.step {
            Step::Resuming => RowAction::Go(Next::Pop),
            _ => RowAction::Choose(Choice::GoTo(Step::Resuming)),
        })
    }
}
