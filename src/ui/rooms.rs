//! The ways into an online room, and out of it.

use anyhow::{Context as _, Result};

use super::{context::Context, screen::Next};
use crate::{
    modes::ModeInfo,
    net::RoomCode,
    play::{
        Room,
        online::{Invitation, Wanted},
    },
};

/// What a link or `boo join` asks for.
pub struct RoomRequest {
    pub invitation: Invitation,
    pub by_bot: bool,
}

pub fn join(request: RoomRequest, cx: &mut Context) -> Next {
    let usual_name = &cx.profile.settings.player.name;
    let room = Room::join(request.invitation, usual_name, request.by_bot);
    Next::Join(Box::new(room))
}

/// Into a room on the player's server: any public one, unless its code is given.
pub fn join_from_menu(
    mode: &'static ModeInfo,
    room: Option<RoomCode>,
    cx: &mut Context,
) -> Result<Next> {
    join_on_own_server(mode, room.map_or(Wanted::AnyPublic, Wanted::Room), cx)
}

pub fn open_private(mode: &'static ModeInfo, cx: &mut Context) -> Result<Next> {
    join_on_own_server(mode, Wanted::NewPrivate, cx)
}

fn join_on_own_server(mode: &'static ModeInfo, room: Wanted, cx: &mut Context) -> Result<Next> {
    let invitation = Invitation {
        server: cx.profile.server().context("No server is set")?,
        room,
        mode,
        name: None,
    };
    let request = RoomRequest {
        invitation,
        by_bot: false,
    };
    Ok(join(request, cx))
}

/// The window or the page is closing. A page cannot tell that from a reload, so its seat waits.
pub fn close(cx: &mut Context) {
    match cx.session.room_mut() {
        Some(room) if cx.is_page => room.client.means_to_return = true,
        Some(_) => _ = cx.session.end(),
        None => {}
    }
}
