//! What it takes to get a seat back. A `Keeper` holds it through a crash or a reload.

use serde::{Deserialize, Serialize};

use super::invitation::{Invitation, Wanted};
use crate::net::RoomCode;

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Ticket {
    pub server: String,
    pub room: RoomCode,
    pub mode: String,
    pub is_public: bool,
    pub is_playing: bool,
    /// All that the server knows the seat's owner by.
    pub token: u64,
    /// The invitation's, which tells apart the people who share a data folder.
    pub invited_as: Option<String>,
    /// After any renaming.
    pub name: String,
}

impl Ticket {
    pub fn is_for(&self, invitation: &Invitation) -> bool {
        let is_the_room = match &invitation.room {
            Wanted::AnyPublic => self.is_public && self.mode == invitation.mode.name,
            Wanted::NewPrivate => false,
            Wanted::Room(code) => *code == self.room,
        };
        is_the_room
            && self.server == invitation.server.to_string()
            && self.invited_as == invitation.name
    }
}
