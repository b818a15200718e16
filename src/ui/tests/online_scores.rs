//! Sending scores and reading the online boards, against a real server in this process.

use super::{
    online::{Hosted, until},
    *,
};

#[test]
fn a_score_goes_online_only_when_sent_and_can_then_be_seen_and_watched() {
    let mut offline = Player::playing();
    offline.get_caught();
    assert!(offline.row("Send it to the online board").is_none());

    let (server, mut player) = (Hosted::start(), Player::at_title());
    player.go_online(&server);
    player.tap("Escape");
    player.click("Press Enter to play");
    player.get_caught();
    player.settle();
    let hash = player.hash();
    player.enter_text("Send it to the online board", "Zoë");
    until(&mut [&mut player], |player| {
        player.fact("notice") == "Zoë is number 1 online"
    });
    assert!(player.row("Send it to the online board").is_none());

    let mut other = Player::at_title();
    other.go_online(&server);
    other.tap("Escape");
    other.click("Scores");
    assert!(other.row("1. Zoë").is_none());
    other.click("Online");
    until(&mut [&mut other], |player| player.row("1. Zoë").is_some());
    other.click("1. Zoë");
    until(&mut [&mut other], |player| {
        player.shell.screen() == ScreenId::Replay
    });
    other.settle();
    assert_eq!(other.hash(), hash);
}

#[test]
fn a_server_that_hangs_is_not_said_to_be_checking_and_the_score_can_be_sent_later() {
    let hanging = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let mut player = Player::playing();
    player.shell.context_mut().profile.settings.online.server =
        hanging.local_addr().unwrap().to_string();
    player.get_caught();
    player.settle();
    player.click("Send it to the online board");
    player.tap("Backspace Enter");
    assert!(!player.shell.parts().1.submissions.is_waiting());
    player.type_in("Ann");
    player.tap("Enter");
    let connection = hanging.accept().unwrap();
    player.wait(10);
    assert_eq!(player.notice(), "Sending your score...");
    drop((connection, hanging));
    until(&mut [&mut player], |player| {
        player.notice().starts_with("The score was not sent")
    });

    let server = Hosted::start();
    let mut player = Player::new(player.store, Device::Keyboard, Opening::Title(None));
    player
        .shell
        .context_mut()
        .profile
        .settings
        .online
        .server
        .clone_from(&server.url);
    for row in ["Scores", "1. Ann", "Send it to the online board"] {
        player.click(row);
    }
    player.tap("Enter");
    until(&mut [&mut player], |player| {
        player.row("Ann is number 1 online").is_some()
    });
}

#[test]
fn the_online_boards_have_only_modes_that_a_server_ranks() {
    let server = Hosted::start();
    let unranked = modes_that(|mode| !mode.is_solitary()).next().unwrap();
    let mut player = Player::on_page(MemoryStore::default(), unranked);
    player
        .shell
        .context_mut()
        .profile
        .settings
        .online
        .server
        .clone_from(&server.url);
    player.click("Scores");
    player.click("Online");
    player.tap("Down");
    for _ in MODES {
        until(&mut [&mut player], |player| {
            player
                .row("Back")
                .unwrap()
                .hint
                .starts_with("No scores yet")
        });
        player.tap("Right");
    }
}
