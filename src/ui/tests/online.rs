//! The online menus, against a real server in this process.

use std::time::Instant;

use super::*;
use crate::{
    modes::ROOM_MODES,
    net::Address,
    play::online::{Invitation, Wanted},
    server::{Limits, Options, Server},
};

pub struct Hosted {
    pub url: String,
    stop: Box<dyn Fn()>,
    _folder: tempfile::TempDir,
}

impl Hosted {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let server = Server::open(Options {
            bind: ([127, 0, 0, 1], 0).into(),
            web: None,
            database: folder.path().join("boo.sqlite"),
            house_rules: Vec::new(),
            limits: Limits::USUAL,
        });
        let server = server.unwrap();
        let hosted = Self {
            url: format!("http://{}", server.address().unwrap()),
            stop: Box::new(server.stopper()),
            _folder: folder,
        };
        std::thread::spawn(|| server.run());
        hosted
    }

    fn quick_match(&self) -> Opening {
        let invitation = Invitation {
            server: Address::parse(&self.url).unwrap().0,
            room: Wanted::AnyPublic,
            mode: ROOM_MODES[0],
            name: None,
        };
        Opening::Join(RoomRequest {
            invitation,
            by_bot: false,
        })
    }
}

impl Drop for Hosted {
    fn drop(&mut self) {
        (self.stop)();
    }
}

impl Player {
    pub fn enter_text(&mut self, row: &str, text: &str) {
        self.click(row);
        text.chars()
            .for_each(|letter| _ = self.shell.input(Input::Typed(letter)));
        self.tap("Enter");
    }

    /// At the ways into a room.
    pub fn go_online(&mut self, server: &Hosted) {
        self.click("Play online");
        assert!(self.row("Quick match").is_none());
        self.enter_text("Set a server", &server.url);
    }
}

pub fn until(players: &mut [&mut Player], is_so: impl Fn(&Player) -> bool) {
    let began = Instant::now();
    while !players.iter().all(|player| is_so(player)) {
        assert!(
            began.elapsed().as_secs() < 60,
            "{:?}",
            players[0].shell.facts()
        );
        players.iter_mut().for_each(|player| player.wait(1));
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn two_players_meet_by_a_code_get_ready_play_on_through_a_menu_and_leave() {
    let server = Hosted::start();
    for (place, mode) in ROOM_MODES.iter().enumerate() {
        let [mut host, mut friend] = [Player::at_title(), Player::at_title()];
        host.go_online(&server);
        (0..place).for_each(|_| host.tap("Right"));
        host.click("New private room");
        until(&mut [&mut host], |player| player.fact("seats") == "1");
        assert_eq!(host.fact("notice"), "");
        friend.go_online(&server);
        friend.enter_text("Join by code", &host.fact("room").to_lowercase());
        until(&mut [&mut host, &mut friend], |player| {
            player.fact("seats") == "2"
        });

        assert_eq!(friend.fact("notice"), "");
        let link = format!("room={}&mode={}", host.fact("room"), mode.name);
        assert_eq!(friend.fact("link"), link);

        friend.tap("Enter");
        friend.click("Add a bot");
        until(&mut [&mut host, &mut friend], |player| {
            player.fact("seats") == "3"
        });
        host.click("Start");
        until(&mut [&mut host, &mut friend], |player| {
            player.shell.screen() == ScreenId::Playing
        });
        assert_eq!(
            (friend.fact("mode").as_str(), friend.fact("seat").as_str()),
            (mode.name, "1")
        );

        let start = friend.fact("pos");
        friend.down("KeyA");
        friend.down("KeyW");
        until(&mut [&mut friend], |player| player.fact("pos") != start);
        friend.shell.input(Input::Focus(false));
        assert_eq!(friend.shell.screen(), ScreenId::Playing);
        friend.tap("Escape");
        let paused_at = friend.fact("ticks");
        until(&mut [&mut friend], |player| {
            player.fact("ticks") != paused_at
        });
        friend.click("Leave the room");
        assert_eq!(friend.shell.screen(), ScreenId::Online(ROOM_MODES[0].name));
        assert_eq!(friend.saved_settings().online.server, server.url);
    }
}

#[test]
fn a_bad_address_or_code_stays_open_and_a_server_that_stops_says_so() {
    let (server, mut player) = (Hosted::start(), Player::at_title());
    player.go_online(&server);
    for (field, typed, words) in [
        ("Server", "ftp://x", "does not speak"),
        ("Join by code", "A B", "code is 1 to 16"),
    ] {
        player.enter_text(field, typed);
        assert!(
            matches!(player.shell.screen(), ScreenId::TextEntry(_))
                && player.fact("notice").contains(words)
        );
        player.tap("Escape");
    }
    player.click("Quick match");
    until(&mut [&mut player], |player| player.fact("seats") == "1");
    drop(server);
    until(&mut [&mut player], |player| {
        player.shell.screen() == ScreenId::Online(ROOM_MODES[0].name)
    });
    assert!(player.fact("notice").contains("shutting down"));
}

#[test]
fn the_titles_demo_plays_for_someone_whose_room_has_closed_while_they_sat_still() {
    let server = Hosted::start();
    let opening = server.quick_match();
    let mut player = Player::new(MemoryStore::default(), Device::Keyboard, opening);
    until(&mut [&mut player], |player| player.fact("seats") == "1");
    player.click("Start");
    until(&mut [&mut player], |player| {
        player.shell.screen() == ScreenId::Playing
    });
    player.shell.advance(Duration::from_secs(60));
    drop(server);
    until(&mut [&mut player], |player| {
        player.shell.screen() == ScreenId::Title
    });
    player.settle();
    let before = player.ticks();
    player.wait(10);
    assert!(player.ticks() > before);
}

#[test]
fn a_code_that_is_no_rooms_opens_one_and_says_so() {
    let (server, mut player) = (Hosted::start(), Player::at_title());
    player.go_online(&server);
    player.enter_text("Join by code", "tpyo");
    until(&mut [&mut player], |player| player.fact("seats") == "1");
    assert!(player.fact("notice").starts_with("No room TPYO was open"));
}

#[test]
fn a_panic_keeps_the_seat_and_closing_the_window_gives_it_up() {
    let server = Hosted::start();
    let start = || {
        Player::new(
            MemoryStore::default(),
            Device::Keyboard,
            server.quick_match(),
        )
    };
    let mut player = start();
    until(&mut [&mut player], |player| player.fact("seats") == "1");
    player.click("Start");
    until(&mut [&mut player], |player| player.fact("seat") == "0");
    let room = player.fact("room");
    let crash = std::panic::AssertUnwindSafe(move || {
        let _in_the_room = player;
        std::panic::resume_unwind(Box::new(()))
    });
    assert!(std::panic::catch_unwind::<_, ()>(crash).is_err());

    let mut player = start();
    until(&mut [&mut player], |player| !player.fact("room").is_empty());
    assert_eq!(player.fact("room"), room);
    player.shell.close().unwrap();
    let mut player = start();
    until(&mut [&mut player], |player| player.fact("seats") == "1");
    assert_eq!(player.fact("notice"), "");
}
