//! A tab's one ticket, with the same face as the desktop's. `web/src/room.js` holds it.

use anyhow::Result;
use wasm_bindgen::prelude::*;

use super::{
    invitation::{Invitation, Wanted},
    ticket::Ticket,
};
use crate::{
    modes,
    net::{Address, RoomCode},
};

#[wasm_bindgen(js_namespace = booPage)]
extern "C" {
    #[wasm_bindgen(js_name = keptTicket)]
    fn kept_ticket() -> Option<String>;
    #[wasm_bindgen(js_name = keepTicket)]
    fn keep_ticket(ticket: Option<&str>);
}

#[derive(Default)]
pub struct Keeper(());

impl Keeper {
    pub fn claim(is_it: impl Fn(&Ticket) -> bool) -> Option<(Self, Ticket)> {
        let ticket = serde_json::from_str(&kept_ticket()?).ok().filter(is_it)?;
        Some((Self(()), ticket))
    }

    pub fn keep(&mut self, ticket: &Ticket) -> Result<()> {
        keep_ticket(Some(&serde_json::to_string(ticket)?));
        Ok(())
    }

    pub fn forget(&mut self) {
        keep_ticket(None);
    }
}

impl Invitation {
    /// If the tab was in this room before it was reloaded. Its address names no server and nobody.
    pub fn back_to(room: &RoomCode) -> Option<Self> {
        let (_, ticket) = Keeper::claim(|ticket| ticket.room == *room)?;
        Some(Self {
            server: Address::parse(&ticket.server).ok()?.0,
            room: Wanted::Room(ticket.room),
            mode: modes::find_for_room(&ticket.mode).ok()?,
            name: ticket.invited_as,
        })
    }
}
