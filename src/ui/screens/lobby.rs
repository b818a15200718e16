//! A room before and between its games: who is there, and who is ready.

use anyhow::Result;
use glam::{Vec2, vec2};

use super::{rows, wording::capitalised};
use crate::{
    modes,
    net::{Presence, Roster, SEATS, ToRoom},
    play::online::RoomClient,
    scene::{Align, Overlay, Rect, palette},
    ui::{
        Request,
        context::Context,
        menu::{Menu, Panel, RowInput, Value},
        menu_screen::{MenuScreen, RowAction, Rows, link, row},
        screen::{Field, Next, ScreenId},
    },
};

const SEAT_PX: f32 = 38.0;
const LINE_PX: f32 = 22.0;
/// The seats, and up to four lines on how to invite someone.
const ABOUT_PX: f32 = SEATS as f32 * SEAT_PX + 14.0 + 4.0 * LINE_PX;
const START_ROW: usize = 1;

pub struct Lobby;

pub enum Choice {
    Ready,
    Start,
    Bots,
    Rules,
    CopyLink,
}

fn is_ready(roster: &Roster) -> bool {
    roster.presences.get(roster.own_seat) == Some(&Presence::Ready)
}

fn link_to(client: &RoomClient, roster: &Roster) -> String {
    let invitation = &client.invitation;
    invitation.server.link_to(&roster.code, invitation.mode)
}

fn connected(cx: &Context) -> Option<(&RoomClient, &Roster)> {
    let client = &cx.session.room()?.client;
    Some((client, client.roster.as_ref()?)).filter(|_| !client.is_reconnecting())
}

impl MenuScreen for Lobby {
    type Choice = Choice;

    fn id(&self) -> ScreenId {
        ScreenId::Lobby
    }

    fn menu(&self, cx: &Context) -> Rows<Choice> {
        let Some((_, roster)) = connected(cx) else {
            let items = vec![link("Cancel", Next::Home)];
            return Menu::boxed("Connecting", vec2(300.0, 0.0), items, cx.bounds());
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
            row("Ready", Choice::Ready)
                .showing(Value::Choice(
                    if is_ready(roster) { "Yes" } else { "No" }.to_owned(),
                ))
                .hinting("A fourth player starts the game at once"),
            row("Start", Choice::Start).hinting(start_hint),
            row("Add a bot", Choice::Bots)
                .showing(Value::Choice(bots.count().to_string()))
                .hinting("It gives its seat up to a person"),
        ];
        if let Ok(mode) = modes::find(&roster.mode)
            && let Some(chosen) = mode.preset_named(&roster.rules)
        {
            let presets = mode.presets;
            let value = Value::pick(
                capitalised(&roster.rules),
                chosen,
                presets.len(),
                presets.len(),
            );
            let rules = row("Difficulty", Choice::Rules).showing(value);
            items.push(rules.hinting(presets[chosen].blurb));
        }
        let own_name = roster.names.get(roster.own_seat).map_or("", String::as_str);
        items.push(rows::text("Your name", Field::PlayerName, own_name));
        items.extend(cx.is_page.then(|| row("Copy the link", Choice::CopyLink)));
        items.push(link("Leave", Next::Home));
        Menu::beside(
            &format!("Room {}", roster.code),
            ABOUT_PX,
            items,
            cx.bounds(),
        )
    }

    fn choose(&mut self, choice: Choice, input: RowInput, cx: &mut Context) -> Result<Next> {
        let roster = connected(cx).map(|(_, roster)| roster.clone());
        let (Some(roster), Some(room)) = (roster, cx.session.room_mut()) else {
            return Ok(Next::Stay);
        };
        let client = &mut room.client;
        match choice {
            Choice::Ready => {
                client.send(&ToRoom::Ready(!is_ready(&roster)));
                if input == RowInput::Confirm && !is_ready(&roster) {
                    return Ok(Next::Select(START_ROW));
                }
            }
            // Whoever presses Start is ready.
            Choice::Start => {
                client.send(&ToRoom::Ready(true));
                client.send(&ToRoom::Start);
                let mut seats = (0..).zip(&roster.presences);
                if seats.any(|(seat, &presence)| {
                    seat != roster.own_seat && presence == Presence::Waiting
                }) {
                    cx.profile
                        .notices
                        .info("Not everyone is ready yet".to_owned());
                }
            }
            Choice::Bots if input == RowInput::Step(-1) || roster.names.len() == SEATS => {
                client.send(&ToRoom::RemoveBot)
            }
            Choice::Bots => client.send(&ToRoom::AddBot),
            Choice::Rules => {
                let mode = modes::find(&roster.mode)?;
                let chosen = mode.preset_named(&roster.rules).unwrap_or(0);
                let next = &mode.presets[input.pick(chosen, mode.presets.len())];
                client.send(&ToRoom::Rules(next.name.to_owned()));
            }
            Choice::CopyLink => cx.requests.push(Request::Copy(link_to(client, &roster))),
        }
        Ok(Next::Stay)
    }

    fn back(&self) -> Option<RowAction<Choice>> {
        Some(RowAction::Go(Next::Home))
    }

    fn draw_in_panel(&self, overlay: &mut Overlay, panel: &Panel, cx: &Context) {
        let Some((client, roster)) = connected(cx) else {
            return;
        };
        let first = panel.about_rect(SEAT_PX);
        for seat in 0..SEATS {
            let row =
                Rect::new(first.min + Vec2::Y * SEAT_PX * seat as f32, first.size()).shrunk(2.0);
            let name = roster.names.get(seat).map_or("Empty seat", String::as_str);
            let (state, colour) = match roster.presences.get(seat) {
                Some(Presence::Ready) => ("Ready", palette::SPIRIT),
                Some(Presence::Bot) => ("", palette::TEXT),
                Some(Presence::Waiting | Presence::Away) => ("Not ready", palette::TEXT),
                None => ("", palette::faded(palette::DIM, 0.5)),
            };
            let is_own = seat == roster.own_seat;
            let name = format!("{name}{}", if is_own { " (you)" } else { "" });
            let at = |x: f32| vec2(x, row.centre().y);
            overlay.fill(row, palette::INK);
            overlay.label(&name, at(row.min.x + 12.0), Align::Left, colour);
            overlay.label(state, at(row.max.x - 12.0), Align::Right, colour);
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
            (link_to(client, roster), palette::TEXT),
        ] {
            let mut lines = overlay.wrap(&text, first.size().x - 16.0);
            lines.truncate(2);
            pen = overlay.lines(&lines, pen, Align::Left, LINE_PX, colour);
        }
    }
}
