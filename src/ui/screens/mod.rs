//! A file for each screen, and some for what they share. No screen names another: they meet only
//! in [`open`].

mod benchmark;
mod benchmark_result;
mod daily;
mod game_choices;
mod game_over;
mod gif;
mod key_bindings;
mod lobby;
mod looks;
mod medals;
mod mode_page;
mod modes;
mod online;
mod online_board;
mod options;
mod own_score;
mod pause;
mod playing;
mod prompts;
mod replay;
mod resuming;
mod rows;
mod score_rows;
mod score_table;
mod scoreboard;
mod settings;
mod summary;
mod suspended_games;
mod text_entry;
mod title;
mod typed_text;
pub(super) mod verdicts;
mod wording;

use anyhow::Result;

pub use self::{
    game_choices::GameChoices,
    playing::draw_to_beat,
    settings::toggle_fullscreen,
    title::Title,
    wording::{as_sentence, capitalised},
};
use super::{
    context::Context,
    menu_screen::MenuScreen,
    screen::{Screen, ScreenId},
};
use crate::modes::find;

/// `home` is the menu that a game returns to.
pub fn open(id: ScreenId, home: &ScreenId, cx: &mut Context) -> Result<Box<dyn Screen>> {
    let exit_label = if *home == ScreenId::Title {
        "Title"
    } else {
        "Menu"
    };
    Ok(match id {
        ScreenId::Title => Title.open(),
        ScreenId::Modes => modes::Modes.open(),
        ScreenId::Mode(mode) => {
            mode_page::ModePage(GameChoices::new(find(mode)?, &cx.profile)?).open()
        }
        ScreenId::Daily(mode, players) => daily::Daily {
            mode: find(mode)?,
            players,
        }
        .open(),
        ScreenId::Medals(mode) => medals::Medals(find(mode)?).open(),
        ScreenId::Looks => looks::LookChooser::new(&cx.profile)?.open(),
        ScreenId::Suspended(only) => {
            suspended_games::SuspendedGames::new(only, cx.profile.offered_game.take()).open()
        }
        ScreenId::Resuming(mode, game) => {
            resuming::Resuming::new(mode, &game, &mut cx.profile)?.open()
        }
        ScreenId::Online(mode) => online::Online(find(mode)?).open(),
        ScreenId::Lobby => lobby::Lobby.open(),
        ScreenId::Playing => Box::new(playing::Playing),
        ScreenId::Paused => pause::Pause { exit_label }.open(),
        ScreenId::GivingUp(afterwards) => pause::GivingUp(afterwards).open(),
        ScreenId::Over if cx.session.room().is_some() => game_over::RoomOver.open(),
        ScreenId::Over => game_over::GameOver::new(exit_label, cx).open(),
        ScreenId::Gif => gif::MakingGif::begin(cx)?.open(),
        ScreenId::TextEntry(field) => {
            Box::new(text_entry::TextEntry::new(field, &cx.profile.settings))
        }
        ScreenId::Scores(board) => scoreboard::open(&board, &cx.profile),
        ScreenId::Score(score) => own_score::OwnScore(score).open(),
        ScreenId::Replay => Box::<replay::ReplayControls>::default(),
        ScreenId::Options(section) => options::Options(section).open(),
        ScreenId::Benchmark => benchmark::Benchmark.open(),
        ScreenId::BenchmarkResult => benchmark_result::BenchmarkResult.open(),
        ScreenId::Rebinding(set, action) => key_bindings::Rebinding::new(set, action).open(),
    })
}
