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
