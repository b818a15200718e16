//! Levels reached, presets won, and games put aside.

use super::*;
use crate::{files::Store, modes::Sequence};

fn modes_with(sequence: Sequence) -> impl Iterator<Item = &'static ModeInfo> {
    modes_that(move |mode| mode.sequence() == Some(sequence))
}

fn long_mode() -> &'static ModeInfo {
    modes_that(|mode| mode.levels.is_some()).next().unwrap()
}

impl Player {
    fn play_a_little(&mut self) {
        self.down("Right");
        self.wait(40);
        self.up("Right");
    }

    /// From the title of a new copy of the game, with the same files.
    fn resume(self, mode: &ModeInfo) -> Self {
        let mut player = Self::new(self.store, Device::Keyboard, Opening::Title(None));
        player.click(&format!("Resume {}", mode.name));
        player.settle();
        player
    }

    fn suspended_files(&self) -> Vec<String> {
        let files = self.store.files.borrow();
        let names = files.keys().filter(|name| name.starts_with("suspended/"));
        names.cloned().collect()
    }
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
fn a_game_that_is_suspended_closed_or_hidden_comes_back_paused_and_the_same() {
    let ways: [fn(&mut Player); 3] = [
        |player| {
            player.tap("Escape");
            player.click("Suspend");
            assert_eq!(player.shell.screen(), ScreenId::Title);
        },
        |player| player.shell.close().unwrap(),
        |player| _ = player.shell.input(Input::Focus(false)),
    ];
    for mode in modes_that(|mode| mode.levels.is_some()) {
        for leave in ways {
            let opening = Opening::Play(launch_of(mode));
            let mut player = Player::new(MemoryStore::default(), Device::Touch, opening);
            player.play_a_little();
            let hash = player.hash();
            leave(&mut player);
            let mut player = player.resume(mode);
            assert_eq!(
                (player.shell.screen(), player.hash()),
                (ScreenId::Paused, hash)
            );

            player.tap("Escape");
            player.play_a_little();
            player.shell.close().unwrap();
            assert_eq!(player.suspended_files().len(), 1);
            let mut player = player.resume(mode);
            assert!(player.ticks() > 70);
            player.click("Give up");
            assert!(player.suspended_files().is_empty());
        }
    }
}

#[test]
fn a_resumed_game_counts_for_its_board_and_cannot_be_resumed_again() {
    let mode = modes_with(Sequence::AnyOne).next().unwrap();
    let mut player = Player::playing_mode(mode);
    player.play_a_little();
    player.shell.close().unwrap();
    let mut player = player.resume(mode);
    player.tap("Escape");
    player.get_caught();
    assert_eq!(player.saved_scores().all()[0].ticks, player.ticks());
    assert!(player.suspended_files().is_empty());
}

#[test]
fn a_glance_at_a_new_game_does_not_replace_the_suspended_one() {
    let mut player = Player::playing_mode(long_mode());
    player.play_a_little();
    player.shell.close().unwrap();
    let kept = player.suspended_files();
    let mut player = Player::on_page(player.store, long_mode());
    player.click("New game");
    player.play_a_little();
    player.shell.close().unwrap();
    assert_eq!((kept.len(), player.suspended_files()), (1, kept));
}

#[test]
fn with_a_full_disk_suspending_says_so_and_the_game_stays() {
    let store = MemoryStore {
        is_full: true,
        ..Default::default()
    };
    let mut player = Player::new(store, Device::Touch, Opening::Play(launch_of(long_mode())));
    player.play_a_little();
    player.tap("Escape");
    player.click("Suspend");
    assert_eq!(player.shell.screen(), ScreenId::Paused);
    assert!(player.notice().contains("Could not suspend"));
}

#[test]
fn a_damaged_suspended_game_is_left_alone_until_the_player_discards_it() {
    let mut player = Player::playing_mode(long_mode());
    player.play_a_little();
    player.shell.close().unwrap();
    player
        .store
        .write(&player.suspended_files()[0], b"BOOREPLAY")
        .unwrap();
    let mut player = player.resume(long_mode());
    assert_eq!(player.suspended_files().len(), 1);
    player.click("Discard the suspended game");
    assert_eq!(player.shell.screen(), ScreenId::Title);
    assert!(
        player
            .row(&format!("Resume {}", long_mode().name))
            .is_none()
    );
    assert!(player.suspended_files().is_empty());
}

#[test]
fn progress_from_a_newer_game_is_untouched_and_a_damaged_file_is_set_aside() {
    for (text, kept_as) in [
        (&b"{\"version\": 2}"[..], "progress.json"),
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
fn two_copies_of_the_game_keep_each_others_progress() {
    let store = MemoryStore::default();
    let modes: Vec<_> = modes_that(|mode| mode.levels.is_some()).collect();
    let open = |mode: &&'static ModeInfo| Player::on_page(store.clone(), mode);
    for mut player in modes.iter().map(open).collect::<Vec<_>>() {
        player.click("Play");
        player.play_a_little();
        player.shell.close().unwrap();
    }
    let progress = Progress::load(&store, &mut Vec::new()).unwrap();
    assert!(
        modes
            .iter()
            .all(|mode| progress.suspended(mode.name).is_some())
    );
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
