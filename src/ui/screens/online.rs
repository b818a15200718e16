//! The ways into an online room.

use glam::vec2;

use super::{
    Choice, OnlineChoice, Screen, about_rect, beside, capitalised, modes::card, text_entry::Field,
    text_item,
};
use crate::{
    modes::{ModeInfo, ROOM_MODES},
    scene::{Align, Overlay, Rect, palette},
    ui::{
        menu::{Item, Menu, Panel, Value},
        profile::Profile,
    },
};

const CARD_PX: f32 = 84.0;
const LINE_PX: f32 = 22.0;
const ABOUT: &str =
    "Up to four play in a room, on desktops and in browsers alike, and bots take the empty seats.";
const ABOUT_PX: f32 = CARD_PX + 4.0 * LINE_PX;
const ADDRESS_LETTERS: usize = 24;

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
        return beside("Play online", ABOUT_PX, items, bounds);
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
    beside("Play online", ABOUT_PX, items, bounds)
}

/// Everything in the panel but the menu.
pub fn draw(overlay: &mut Overlay, panel: &Panel, chosen: usize) {
    let top = about_rect(panel, CARD_PX);
    let about = Item::button("", Choice::Back).showing(card(ROOM_MODES[chosen], String::new()));
    about.draw(overlay, top, false);
    for (row, line) in (1..).zip(overlay.wrap(ABOUT, top.size().x - 16.0)) {
        overlay.label(
            &line,
            vec2(top.min.x + 8.0, top.max.y + LINE_PX * row as f32),
            Align::Left,
            palette::DIM,
        );
    }
}
