//! What can be done with a score and its replay, at the game's end or at any time after.

use anyhow::{Context as _, Result};

use super::rows;
use crate::{
    files::{Replay, Score},
    modes,
    play::is_current,
    ui::{
        context::Context,
        menu_screen::{Row, link, row},
        screen::{Field, Next, ScreenId},
    },
};

pub enum Choice {
    Watch,
    Save,
}

/// If it is in its top ten.
pub fn name<Own>(label: &str, score: &Score, cx: &Context) -> Option<Row<Own>> {
    let (_, entry) = cx.profile.scores.find(score)?;
    Some(rows::text(
        label,
        Field::ScoreName(entry.clone()),
        &entry.name,
    ))
}

/// If a server would take it. Once it is sent, the row says how far it has come.
pub fn send<Own>(score: &Score, cx: &Context) -> Option<Row<Own>> {
    if let Some(stage) = cx.submissions.stage_of(score) {
        return Some(link(&stage.words(), Next::Stay));
    }
    let is_provable = modes::find(&score.mode).is_ok_and(|mode| mode.is_solitary())
        && (score.players, score.speed) == (1, 100);
    let named = cx
        .profile
        .scores
        .find(score)
        .map_or(score, |(_, entry)| entry);
    let ask = ScreenId::TextEntry(Field::SenderName(named.clone()));
    let label = match is_current(&score.board()) {
        true => "Send it to the online board",
        false => "Send it to the old online board",
    };
    (is_provable && cx.profile.server().is_some()).then(|| rows::opens(label, ask))
}

pub fn watch<Own: From<Choice>>() -> Row<Own> {
    row("Watch the replay", Choice::Watch.into())
}

pub fn save<Own: From<Choice>>(cx: &Context) -> Row<Own> {
    let verb = if cx.is_page { "Download" } else { "Save" };
    row(&format!("{verb} the replay"), Choice::Save.into())
}

pub fn choose(choice: Choice, replay: Replay, cx: &mut Context) -> Result<Next> {
    match choice {
        Choice::Watch => Ok(Next::Watch(Box::new(replay))),
        Choice::Save => {
            // Apart from the top ten's replays, which go when their scores do.
            let saved = cx.hand_over("replays/saved", replay.file_name(), replay.to_bytes());
            saved
                .context("Could not save the replay")
                .map(|()| Next::Stay)
        }
    }
}
