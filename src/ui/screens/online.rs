//! The ways into an online room.

use super::{Choice, OnlineChoice, Screen, boxed, capitalised, text_entry::Field, text_item};
use crate::{
    modes::{ModeInfo, ROOM_MODES},
    scene::Rect,
    ui::{
        menu::{Item, Menu, Panel, Value},
        profile::Profile,
    },
};

const WIDTH_PX: f32 = 480.0;
const ADDRESS_LETTERS: usize = 28;

/// The row that leads here, if rooms play the mode.
pub fn entrance(mode: &ModeInfo) -> Option<Item> {
    let place = ROOM_MODES
        .iter()
        .position(|other| other.name == mode.name)?;
    Some(
        Item::button("Play online", Choice::Open(Screen::Online(place)))
            .hinting("With friends or strangers, up to four"),
    )
}

pub fn menu(chosen: usize, profile: &Profile, bounds: Rect) -> (Panel, Menu) {
    let name = text_item(
        "Your name",
        Field::PlayerName,
        &profile.settings.player.name,
    );
    let Some(server) = profile.server().map(|server| server.to_string()) else {
        let items = vec![
            Item::button("Set a server", Choice::Type(Field::Server))
                .hinting("Anyone can host one with: boo serve"),
            name,
            Item::button("Back", Choice::Back),
        ];
        return boxed("Play online", WIDTH_PX, items, bounds);
    };
    let short = match server.split_at_checked(ADDRESS_LETTERS) {
        Some((start, rest)) if !rest.is_empty() => format!("{start}..."),
        _ => server,
    };
    let names = ROOM_MODES
        .iter()
        .map(|mode| capitalised(mode.name))
        .collect();
    let items = vec![
        Item::button("Quick match", Choice::Online(OnlineChoice::PublicRoom))
            .hinting("A public room, with whoever comes"),
        Item::button("", Choice::Online(OnlineChoice::Mode))
            .showing(Value::Tabs { names, chosen })
            .hinting(ROOM_MODES[chosen].goal),
        Item::button("New private room", Choice::Online(OnlineChoice::NewRoom))
            .hinting("Friends come in by its code or link"),
        Item::button("Join by code", Choice::Type(Field::RoomCode)).hinting("A friend's room"),
        name,
        text_item("Server", Field::Server, &short).hinting("It keeps the online scores too"),
        Item::button("Back", Choice::Back),
    ];
    boxed("Play online", WIDTH_PX, items, bounds)
}
