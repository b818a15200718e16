//! What becomes of a text once it has been entered.

use anyhow::Result;

use super::wording::as_sentence;
use crate::{
    files::clean_name,
    modes,
    net::{Address, RoomCode},
    ui::{
        context::Context,
        rooms,
        screen::{Field, Next},
    },
};

pub fn apply(field: Field, text: &str, cx: &mut Context) -> Result<Next> {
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
                Some(room) => rooms::join_from_menu(modes::find(mode)?, Some(room), cx),
                None => Ok(Next::PopAndReset),
            }
        }
        Field::PlayerName => {
            take_name(text, cx);
            Ok(Next::Pop)
        }
        Field::ScoreName | Field::SenderName => {
            take_name(text, cx);
            if field == Field::SenderName
                && let Err(error) = send_score(cx)
            {
                cx.profile.notices.warn(as_sentence(error));
            }
            Ok(Next::PopAndReset)
        }
    }
}

/// An empty name changes nothing.
fn take_name(typed: &str, cx: &mut Context) {
    let name = clean_name(typed);
    if name.is_empty() {
        return;
    }
    if let Some((_, replay)) = cx.session.run().and_then(|run| run.placed.clone()) {
        let name = name.clone();
        cx.profile
            .update_scores(move |scores| scores.rename(&replay, &name));
    }
    if let Some(room) = cx.session.room_mut() {
        room.client.rename(&name);
    }
    cx.profile.settings.player.name = name;
}

fn send_score(cx: &mut Context) -> Result<()> {
    if let (Some(run), Some(server)) = (cx.session.run_mut(), cx.profile.server()) {
        let name = &cx.profile.settings.player.name;
        cx.submissions.send(&server, name, &run.game.replay())?;
        run.is_sent = true;
        cx.profile
            .notices
            .info("The server is checking your replay".to_owned());
    }
    Ok(())
}
