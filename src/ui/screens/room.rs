//! A room's screens: its lobby, the menu over its game, and the game's end.

use glam::{Vec2, vec2};

use super::{
    Choice, OnlineChoice, Screen, about_rect, beside, boxed, capitalised, options::Section,
    text_entry::Field, text_item,
};
use crate::{
    modes::{self, Summary},
    net::{Presence, Roster, SEATS},
    play::online::RoomClient,
    scene::{Align, Overlay, Rect, palette},
    ui::menu::{Item, Menu, Panel, Value},
};

const SEAT_PX: f32 = 38.0;
const LINE_PX: f32 = 22.0;
/// The seats, and up to four lines on how to invite someone.
const ABOUT_PX: f32 = SEATS as f32 * SEAT_PX + 14.0 + 4.0 * LINE_PX;

fn item(label: &str, choice: OnlineChoice) -> Item {
    Item::button(label, Choice::Online(choice))
}

pub fn is_ready(roster: &Roster) -> bool {
    roster.presences.get(roster.own_seat) == Some(&Presence::Ready)
}

pub fn lobby(guest: &RoomClient, can_copy: bool, bounds: Rect) -> (Panel, Menu) {
    let Some(roster) = guest.roster.as_ref().filter(|_| !guest.is_reconnecting()) else {
        return boxed(
            "Connecting",
            300.0,
            vec![item("Cancel", OnlineChoice::Leave)],
            bounds,
        );
    };
    let bots = roster
        .presences
        .iter()
        .filter(|&&presence| presence == Presence::Bot);
    let start_hint = match roster.presences.contains(&Presence::Waiting) {
        true => "Everyone must be ready first",
        false => "Bots take the empty seats",
    };
    let mut items = vec![
        item("Ready", OnlineChoice::Ready)
            .showing(Value::Choice(
                if is_ready(roster) { "Yes" } else { "No" }.to_owned(),
            ))
            .hinting("A fourth player starts the game at once"),
        item("Start", OnlineChoice::Start).hinting(start_hint),
        item("Add a bot", OnlineChoice::Bots)
            .showing(Value::Choice(bots.count().to_string()))
            .hinting("It gives its seat up to a person"),
    ];
    let presets = modes::find(&roster.mode).map_or(&[][..], |mode| mode.presets);
    if let Some(chosen) = presets
        .iter()
        .position(|preset| preset.name == roster.rules)
    {
        let (text, count) = (capitalised(&roster.rules), presets.len());
        items.push(
            item("Difficulty", OnlineChoice::Rules)
                .showing(Value::Pick {
                    text,
                    chosen,
                    count,
                    open: count,
                })
                .hinting(presets[chosen].blurb),
        );
    }
    let own_name = roster.names.get(roster.own_seat).map_or("", String::as_str);
    items.push(text_item("Your name", Field::PlayerName, own_name));
    items.extend(can_copy.then(|| item("Copy the link", OnlineChoice::CopyLink)));
    items.push(item("Leave", OnlineChoice::Leave));
    beside(&format!("Room {}", roster.code), ABOUT_PX, items, bounds)
}

/// Everything in the lobby's panel but the menu.
pub fn draw_seats(overlay: &mut Overlay, panel: &Panel, guest: &RoomClient) {
    let Some(roster) = guest.roster.as_ref().filter(|_| !guest.is_reconnecting()) else {
        return;
    };
    let first = about_rect(panel, SEAT_PX);
    for seat in 0..SEATS {
        let row = Rect::new(first.min + Vec2::Y * SEAT_PX * seat as f32, first.size()).shrunk(2.0);
        let name = roster.names.get(seat).map_or("Empty seat", String::as_str);
        let (state, colour) = match roster.presences.get(seat) {
            Some(Presence::Ready) => ("Ready", palette::SPIRIT),
            Some(Presence::Bot) => ("", palette::TEXT),
            Some(Presence::Waiting | Presence::Away) => ("Not ready", palette::TEXT),
            None => ("", palette::faded(palette::DIM, 0.5)),
        };
        let you = if seat == roster.own_seat {
            " (you)"
        } else {
            ""
        };
        overlay.fill(row, palette::INK);
        overlay.label(
            &format!("{name}{you}"),
            vec2(row.min.x + 12.0, row.centre().y),
            Align::Left,
            colour,
        );
        overlay.label(
            state,
            vec2(row.max.x - 12.0, row.centre().y),
            Align::Right,
            colour,
        );
    }
    let kind = if roster.is_public {
        "public"
    } else {
        "private"
    };
    let invitation = format!(
        "A {kind} room of {}. Friends come in by its code, or this link:",
        roster.mode
    );
    let mut pen = first.min + vec2(8.0, SEATS as f32 * SEAT_PX + 20.0);
    for (text, colour) in [
        (invitation, palette::DIM),
        (guest.server.link_to(&roster.code), palette::TEXT),
    ] {
        for line in overlay
            .wrap(&text, first.size().x - 16.0)
            .into_iter()
            .take(2)
        {
            overlay.label(&line, pen, Align::Left, colour);
            pen.y += LINE_PX;
        }
    }
}

pub fn during_game(bounds: Rect) -> (Panel, Menu) {
    let items = vec![
        Item::button("Resume", Choice::Back).hinting("The game goes on meanwhile"),
        Item::button("Options", Choice::Open(Screen::Options(Section::All))),
        item("Leave the room", OnlineChoice::Leave).hinting("A bot takes your seat"),
    ];
    boxed("Online", 300.0, items, bounds)
}

pub fn over(summary: &Summary, bounds: Rect) -> (Panel, Menu) {
    let items = vec![
        item("Back to the room", OnlineChoice::BackToLobby),
        item("Leave", OnlineChoice::Leave),
    ];
    let lines_px = summary.lines.len() as f32 * LINE_PX + 14.0;
    let panel = Panel::centred(
        summary.heading,
        vec2(380.0, lines_px + Menu::height_of(&items)),
        bounds,
    );
    let room = Rect {
        min: panel.content().min + Vec2::Y * lines_px,
        ..panel.content()
    };
    (panel, Menu::within(items, room))
}

pub fn draw_summary(overlay: &mut Overlay, panel: &Panel, summary: &Summary) {
    let content = panel.content();
    for (row, line) in summary.lines.iter().enumerate() {
        let y = content.min.y + (row as f32 + 0.5) * LINE_PX;
        overlay.label(
            line,
            vec2(content.centre().x, y),
            Align::Centre,
            palette::TEXT,
        );
    }
}
