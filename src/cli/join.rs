//! `boo join`.

use std::time::Duration;

use anyhow::{Context, Result};

use super::{
    output, play,
    player_name::{name_in_settings, parse_name},
};
use crate::{
    modes::{self, ModeInfo, Outcome, ROOM_MODES},
    net::{Address, Presence, RoomCode, SEATS, ToRoom},
    play::{
        Nobody, Room, Session,
        online::{Invitation, RoomClient, Wanted},
    },
    scene::clock_text,
    ui::{Opening, RoomRequest},
};

const POLL_EVERY: Duration = Duration::from_millis(4);

#[derive(clap::Args)]
pub struct Args {
    /// What `boo serve` printed, or a link to a room
    #[arg(value_parser = parse_url)]
    url: Url,
    /// The room to join, which is made if it is new [default: any public room]
    #[arg(long, value_name = "CODE", value_parser = RoomCode::parse)]
    room: Option<RoomCode>,
    /// What a new room plays: blast or mansion [default: the link's, or blast]
    #[arg(long, value_parser = modes::find_for_room)]
    mode: Option<&'static ModeInfo>,
    /// Up to 12 characters [default: the one in the settings]
    #[arg(long, value_parser = parse_name)]
    name: Option<String>,
    /// Let a bot play
    #[arg(long)]
    bot: bool,
    /// Open no window: get ready, wait for the game, play one round and print its end
    #[arg(long)]
    headless: bool,
    /// Print the round's end as JSON
    #[arg(long, requires = "headless")]
    json: bool,
}

#[derive(Clone)]
struct Url {
    server: Address,
    room: Option<RoomCode>,
    mode: Option<&'static ModeInfo>,
}

fn parse_url(typed: &str) -> Result<Url> {
    let ((server, room), mode) = (Address::parse(typed)?, Address::mode_in_link(typed)?);
    Ok(Url { server, room, mode })
}

pub fn run(args: Args) -> Result<()> {
    let Url { server, room, mode } = args.url;
    let invitation = Invitation {
        server,
        room: args.room.or(room).map_or(Wanted::AnyPublic, Wanted::Room),
        mode: args.mode.or(mode).unwrap_or(ROOM_MODES[0]),
        name: args.name.clone(),
    };
    if !args.headless {
        let opening = Opening::Join(RoomRequest {
            invitation,
            by_bot: args.bot,
        });
        return play::open(opening, None);
    }
    let mut session = Session::default();
    let name = args.name.map_or_else(name_in_settings, Ok)?;
    let mut room = Room::join(invitation, &name, args.bot);
    wait_for_game(&mut room.client)?;
    session.join(room);
    while let Some(room) = session.room_mut() {
        let was_down = room.client.is_reconnecting();
        room.poll()?;
        match (was_down, room.client.is_reconnecting()) {
            (false, true) => output::note("boo: the connection broke; trying again"),
            (true, false) => output::note("boo: back in the room"),
            _ => {}
        }
        let game = session
            .online_game()
            .context("the game ended while the connection was down")?;
        if let Some(end) = game.round_end() {
            let is_won = end.outcome == Outcome::Won;
            let outcome = if is_won { "won" } else { "lost" };
            return match args.json {
                true => output::print_json(end),
                false => output::print(format_args!(
                    "{} (seed {}): {outcome} after {} ticks ({}), hash {}",
                    end.mode,
                    end.seed,
                    end.ticks,
                    clock_text(end.ticks.into()),
                    end.hash
                )),
            };
        }
        session.advance(POLL_EVERY, 100, &mut Nobody);
        std::thread::sleep(POLL_EVERY);
    }
    Ok(())
}

/// It is always ready, and leaves the start to the fourth player or to a person.
fn wait_for_game(client: &mut RoomClient) -> Result<()> {
    let mut told = 0;
    while client.game.is_none() {
        if client.poll()?
            && let Some(roster) = &client.roster
        {
            for notice in client.notices.drain(..) {
                output::note(format!("boo: {notice}"));
            }
            let players = roster.names.len();
            if std::mem::replace(&mut told, players) != players {
                let code = &roster.code;
                output::note(format!("boo: room {code} has {players} of {SEATS} players"));
            }
            if roster.presences.get(roster.own_seat) == Some(&Presence::Waiting) {
                client.send(&ToRoom::Ready(true));
            }
        }
        std::thread::sleep(POLL_EVERY);
    }
    Ok(())
}
