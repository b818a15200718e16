//! What becomes of a text once it has been entered.

use anyhow::{Context as _, Result, ensure};

use crate::{
    files::{Score, clean_name},
    modes,
    net::{Address, RoomCode},
    ui::{
        context::Context,
        rooms,
        screen::{Field, Next},
    },
};

pub fn apply(field: &Field, text: &str, cx: &mut Context) -> Result<Next> {
    match field {
        Field::RoomCode(mode) => {
            rooms::join_from_menu(modes::find(mode)?, Some(RoomCode::parse(text)?), cx)
        }
        Field::Server(mode) => {
            let parsed = (!text.is_empty()).then(|| Address::parse(text));
            let (server, room) = parsed.transpose()?.unzip();
            cx.profile.settings.online.server =
                server.map(|server| server.to_string()).unwrap_or_default();
            match room.flatten() {
                Some(room) => {
                    let mode = Address::mode_in_link(text)?.unwrap_or(modes::find(mode)?);
                    rooms::join_from_menu(mode, Some(room), cx)
                }
                None => Ok(Next::PopAndReset),
            }
        }
        Field::PlayerName => {
            rename_player(name_in(text)?, cx);
            Ok(Next::Pop)
        }
        Field::ScoreName(score) => rename_score(score, text, cx).map(|_| Next::PopAndReset),
        Field::SenderName(score) => {
            let (server, replay) = (
                cx.profile.server().context("No server is set")?,
                cx.replay_of(score)?,
            );
            let score = rename_score(score, text, cx)?;
            cx.submissions
                .send(&server, score, &replay, &mut cx.profile.notices)?;
            Ok(Next::PopAndReset)
        }
    }
}

fn name_in(typed: &str) -> Result<String> {
    let name = clean_name(typed);
    ensure!(!name.is_empty(), "a name needs at least one letter");
    Ok(name)
}

fn rename_player(name: String, cx: &mut Context) {
    if let Some(room) = cx.session.room_mut() {
        room.client.rename(&name);
    }
    cx.profile.settings.player.name = name;
}

/// The name for a score just made is the player's from then on. An older one may be someone else's.
fn rename_score(score: &Score, typed: &str, cx: &mut Context) -> Result<Score> {
    let renamed = Score {
        name: name_in(typed)?,
        ..score.clone()
    };
    if cx.run_of(score).is_some() {
        rename_player(renamed.name.clone(), cx);
    }
    let entry = renamed.clone();
    cx.profile
        .update_scores(move |scores| scores.rename(&entry, &entry.name));
    Ok(renamed)
}
