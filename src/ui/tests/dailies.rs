//! The daily challenge's twist and its streak.

use super::*;
use crate::{
    files::twists,
    play::{Date, Streak, board_on},
    scene::{Art, Overlay, Rect, Size},
};

fn challenge_of(day: Date) -> Launch {
    Launch {
        daily: Some(day.to_string()),
        ..Launch::new(day.challenge(MAIN_MODE).unwrap(), true)
    }
}

#[test]
fn the_twist_is_named_before_play_and_in_it_and_a_finished_game_adds_to_the_streak() {
    let store = MemoryStore::default();
    for days in [1, 2, 4] {
        add_score(
            &store,
            board_on(Date::days_ago(days), MAIN_MODE, Board::DAILY, 1),
            60,
        );
    }
    let mut player = Player::new(store, Device::Keyboard, Opening::Title(None));
    let streak = menu::Value::Columns(vec![("2-day streak".into(), 0.0)]);
    assert_eq!(player.row("Daily challenge").unwrap().value, streak);
    player.click("Daily challenge");
    let title = player.menu().panel.unwrap().heading;
    player.tap("Enter");
    assert_eq!(
        twists::named(MAIN_MODE, &player.fact("twist"))
            .unwrap()
            .title,
        title
    );
    player.get_caught();
    assert_eq!(player.verdicts()[0], format!("{title} · 3-day streak"));
}

#[test]
fn two_copies_and_a_game_that_ends_after_midnight_keep_one_streak() {
    let (store, today) = (MemoryStore::default(), Date::today());
    let mut copies =
        [Date::days_ago(1), today, today].map(|day| Player::opening(&store, challenge_of(day)));
    copies.iter_mut().rev().for_each(Player::get_caught);
    let streak = Streak::of(MAIN_MODE, &copies[0].saved_scores());
    let later = |days| Date::after_1970(today.number() as u64 + days);
    assert_eq!([0, 1, 2].map(|days| streak.days_on(later(days))), [2, 2, 0]);
}

#[test]
fn a_link_to_todays_twist_is_the_daily_challenge_and_any_other_twist_is_practice() {
    let asked_for =
        |day: Date| Launch::asked_for(day.challenge(MAIN_MODE).unwrap(), true, Some(60));
    let today = asked_for(Date::today());
    assert!(today.daily.is_some() && today.again().unwrap().beat == Some(60));
    let mut earlier = asked_for(Date::days_ago(1));
    (earlier.keeps_seed, earlier.beat) = (false, None);
    let mut player = Player::opening(&MemoryStore::default(), earlier);
    player.get_caught();
    assert!(player.saved_scores().all().is_empty());
}

#[test]
fn every_twists_words_fit_a_phone() {
    let overlay = Overlay::new(Art::built_in(), Rect::default());
    for twist in MODES.iter().flat_map(|mode| twists::all(mode)) {
        assert!(
            overlay.width(twist.title, Size::Large) < 400.0,
            "{}",
            twist.name
        );
        let lines = overlay.wrap(&format!("{}: {}", twist.title, twist.line), 410.0);
        assert!(!twist.line.is_empty() && lines.len() <= 2, "{}", twist.name);
    }
}
