//! The ways into an online room, and out of it.

use anyhow::{Context as _, Result};

use super::{context::Context, screen::Next};
use crate::{
    modes::ModeInfo,
    net::RoomCode,
    play::{Room, online::Invitation},
};

/// What a link or `boo join` asks for.
pub struct RoomRequest {
    pub invitation: Invitation,
    /// In place of the one in the settings.
    pub name: Option<String>,
    pub by_bot: bool,
}

pub fn join(request: RoomRequest, cx: &mut Context) -> Next {
    let name = (request.name.as_ref()).unwrap_or(&cx.profile.settings.player.name);
    let room = Room::join(request.invitation, name, request.by_bot);
    Next::Join(Box::new(room))
}

/// Into a room on the player's server: any public one, unless its code is given.
pub fn join_from_menu(
    mode: &'static ModeInfo,
    room: Option<RoomCode>,
    cx: &mut Context,
) -> Result<Next> {
    let server = cx.profile.server().context("No server is set")?;
    let request = RoomRequest {
        invitation: Invitation { server, room, mode },
        name: None,
        by_bot: false,
    };
    Ok(join(request, cx))
}

/// The window or the page is closing.
pub fn close(cx: &mut Context) {
    if cx.session.room().is_some() {
        cx.session.end();
    }
}
