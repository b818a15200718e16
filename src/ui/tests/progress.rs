//! Levels reached and presets won.

use super::*;
use crate::{files::Store, modes::Sequence};

pub fn modes_with(sequence: Sequence) -> impl Iterator<Item = &'static ModeInfo> {
    modes_that(move |mode| mode.sequence() == Some(sequence))
}

pub fn long_mode() -> &'static ModeInfo {
    modes_that(|mode| mode.levels.is_some()).next().unwrap()
}

#[test]
fn a_level_can_be_chosen_from_the_moment_that_it_is_reached() {
    for mode in modes_with(Sequence::FromReached) {
        let mut player = Player::on_page(MemoryStore::default(), mode);
        player.click(mode.levels.as_ref().unwrap().noun);
        player.click("Locked");
        assert_eq!(player.shell.screen(), ScreenId::Mode(mode.name));

        let mut killed = Player::playing_mode(hurried(mode));
        killed.wait(hurried::LEVEL_TICKS + 1);
        let mut player = Player::on_page(killed.store, mode);
        player.click(mode.levels.as_ref().unwrap().noun);
        assert!(player.row("Locked").is_some());
        player.tap("Left Enter");
        assert_eq!(player.game().status().level, 1);
    }
}

#[test]
fn any_level_can_be_chosen_where_a_game_is_one_and_the_choice_is_kept() {
    for mode in modes_with(Sequence::AnyOne) {
        let mut player = Player::on_page(MemoryStore::default(), mode);
        player.click(mode.levels.as_ref().unwrap().noun);
        player.click("Play");
        let mut player = Player::on_page(player.store, mode);
        player.tap("Enter");
        let (setup, all) = (player.game().setup(), level::built_in(mode));
        assert_eq!(
            (setup.first_level, &setup.levels[..]),
            (Some(1), &all.unwrap()[1..2])
        );
    }
}

#[test]
fn a_win_unlocks_the_next_difficulty_and_no_more() {
    for mode in modes_that(|mode| mode.presets_unlock) {
        let labels = |store: &MemoryStore| {
            let mut player = Player::on_page(store.clone(), mode);
            [0; 2].map(|_| {
                player.click("Difficulty");
                player.menu().items.remove(0).label
            })
        };
        let mut winner = Player::playing_mode(hurried(mode));
        assert_eq!(labels(&winner.store), ["Locked", "Locked"]);
        winner.get_caught();
        assert_eq!(labels(&winner.store), ["Play", "Locked"]);
    }
}

#[test]
fn progress_from_a_newer_game_is_untouched_and_a_damaged_file_is_set_aside() {
    for (text, kept_as) in [
        (&b"{\"version\": 4}"[..], "progress.json"),
        (b"{\"version\": 1, \"mod", "progress.json.damaged-1"),
    ] {
        let store = MemoryStore::default();
        store.write(Progress::FILE, text).unwrap();
        let mut player = Player::on_page(store, long_mode());
        player.click("Play");
        assert_eq!(player.shell.screen(), ScreenId::Playing);
        assert_eq!(player.store.read(kept_as).unwrap().unwrap(), text);
    }
}

#[test]
fn the_notice_of_a_lock_goes_with_the_next_choice() {
    let mode = modes_that(|mode| mode.presets_unlock).next().unwrap();
    let mut player = Player::new(MemoryStore::default(), Device::Touch, Opening::Title(None));
    player.click("More modes");
    player.click(mode.name);
    player.click("Difficulty");
    player.tap("Enter");
    assert!(player.notice().contains("to unlock"));
    player.tap("Escape");
    assert_eq!(player.notice(), "");
}

#[test]
fn a_locked_difficulty_that_a_link_starts_is_not_ranked_and_unlocks_nothing() {
    for mode in modes_that(|mode| mode.presets_unlock) {
        let locked = mode.presets[mode.presets.len() - 2].name;
        let launch = Launch::new(rules::preset(hurried(mode), locked, 1).unwrap(), false);
        let mut player = Player::new(MemoryStore::default(), Device::Touch, Opening::Play(launch));
        player.get_caught();
        assert!(player.saved_scores().all().is_empty());
        let progress = Progress::load(&player.store, &mut Vec::new()).unwrap();
        assert!(
            progress
                .of(mode.name)
                .is_none_or(|done| done.won.is_empty())
        );
    }
}
