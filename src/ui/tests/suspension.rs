//! No game is thrown away without its player's word.

use super::{
    progress::{long_mode, modes_with},
    *,
};
use crate::{assets, files::Store, modes::Sequence};

/// Enough to be worth asking about.
const LONG_TICKS: u32 = 620;

/// A game that nothing ends.
fn empty_room() -> Launch {
    let rules = b"spawns.every_s = 3600\nsurges.first_at_s = 3600";
    let setup = Setup {
        rules: rules::parse(MAIN_MODE, rules).unwrap(),
        ..launch(1, false).setup
    };
    Launch::new(setup, false)
}

impl Player {
    fn after(ticks: u32, store: &MemoryStore) -> Self {
        let mut player = Self::new(store.clone(), Device::Keyboard, Opening::Play(empty_room()));
        player.play_until(ticks);
        player
    }

    fn play_until(&mut self, ticks: u32) {
        // The first frame of a screen runs no tick.
        for _ in 0..2 {
            self.wait(ticks - self.ticks());
        }
        assert_eq!(self.ticks(), ticks);
    }

    /// How long each is, the latest first. Each has its replay, and there is no other.
    fn suspended(&self) -> Vec<u32> {
        let progress = Progress::load(&self.store, &mut Vec::new()).unwrap();
        assert_eq!(
            Vec::from_iter(progress.replay_paths()),
            self.suspended_files()
        );
        progress
            .suspended()
            .iter()
            .map(|(_, game)| game.ticks)
            .collect()
    }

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
            player.click("Give it up");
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
    let store = MemoryStore::full();
    let mut player = Player::new(store, Device::Touch, Opening::Play(launch_of(long_mode())));
    player.play_a_little();
    player.tap("Escape");
    player.click("Suspend");
    assert_eq!(player.shell.screen(), ScreenId::Paused);
    assert!(player.notice().contains("Could not save"));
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
            .all(|mode| progress.of(mode.name).unwrap().suspended().count() == 1)
    );
}

#[test]
fn a_new_game_that_is_left_for_a_while_and_then_ends_costs_no_other() {
    let store = MemoryStore::default();
    Player::after(700, &store).shell.close().unwrap();
    let mut player = Player::after(LONG_TICKS, &store);
    player.shell.input(Input::Focus(false));
    assert_eq!(player.suspended(), [LONG_TICKS, 700]);
    player.click("Give up");
    player.click("Give it up");
    assert_eq!(player.suspended(), [700]);

    let mut player = Player::new(store, Device::Touch, Opening::Title(None));
    player.click("Tap to play");
    player.get_caught();
    assert_eq!(player.suspended(), [700]);
}

#[test]
fn a_copy_that_is_killed_loses_at_most_five_seconds() {
    let player = Player::after(1000, &MemoryStore::default());
    assert_eq!(player.suspended(), [900]);
    assert_eq!(player.resume(MAIN_MODE).ticks(), 900);
}

#[test]
fn closing_the_window_on_a_retry_leaves_nothing_to_resume() {
    let mut player = Player::after(60, &MemoryStore::default());
    player.shell.close().unwrap();
    assert_eq!(player.suspended(), [0; 0]);
}

#[test]
fn leaving_a_long_game_asks_first_and_enter_keeps_it() {
    for (way_out, give_up, keep, screen) in [
        (
            "Retry",
            "Give it up, and retry",
            "Suspend it, and retry",
            ScreenId::Playing,
        ),
        (
            "Give up",
            "Give it up",
            "Suspend it instead",
            ScreenId::Title,
        ),
    ] {
        for (answer, kept) in [(give_up, &[][..]), (keep, &[LONG_TICKS])] {
            let mut player = Player::after(LONG_TICKS, &MemoryStore::default());
            player.tap("Escape");
            player.click(way_out);
            player.tap("Enter");
            assert_eq!(
                (player.shell.screen(), player.ticks()),
                (ScreenId::Paused, LONG_TICKS)
            );
            player.click(way_out);
            player.click(answer);
            assert_eq!(
                (&player.shell.screen(), &player.suspended()[..]),
                (&screen, kept)
            );
        }
    }
}

#[test]
fn a_short_game_in_a_second_copy_leaves_the_firsts_alone_and_that_copy_can_resume_it() {
    let store = MemoryStore::default();
    let opening = || Opening::Play(launch_of(long_mode()));
    let [mut first, mut second] =
        [0; 2].map(|_| Player::new(store.clone(), Device::Keyboard, opening()));
    let mut onlooker = Player::new(store.clone(), Device::Keyboard, Opening::Title(None));
    onlooker.shell.input(Input::Focus(false));
    first.play_until(200);
    second.play_until(50);
    first.shell.close().unwrap();
    second.shell.close().unwrap();
    assert_eq!(first.suspended(), [200]);

    Player::new(store, Device::Keyboard, Opening::Play(launch(1, false))).get_caught();
    onlooker.shell.input(Input::Focus(true));
    onlooker.click("Scores");
    assert!(onlooker.row("1. Watchman").is_some());
    onlooker.tap("Escape");
    onlooker.click(&format!("Resume {}", long_mode().name));
    onlooker.settle();
    assert_eq!(onlooker.ticks(), 200);
}

#[test]
fn a_game_that_two_copies_go_on_with_is_kept_as_each_left_it() {
    let store = MemoryStore::default();
    let mut first = Player::after(LONG_TICKS, &store);
    first.tap("Escape");
    let mut second = Player::after(0, &store).resume(MAIN_MODE);
    for (player, ticks) in [(&mut first, 800), (&mut second, 700)] {
        player.tap("Escape");
        player.play_until(ticks);
        player.shell.close().unwrap();
    }
    assert_eq!(first.suspended(), [700, 800]);
}

#[test]
fn any_of_many_games_can_be_resumed_or_discarded() {
    let store = MemoryStore::default();
    for extra in 0..6 {
        Player::after(LONG_TICKS + extra, &store)
            .shell
            .close()
            .unwrap();
    }
    let mut player = Player::new(store, Device::Keyboard, Opening::Title(None));
    player.click("Resume");
    player.click("Discard a game");
    player.tap("Enter Enter");
    assert_eq!(player.suspended().len(), 6);
    player.tap("Right Enter");
    player.settle();
    assert_eq!(player.ticks(), LONG_TICKS);

    player.click("Suspend");
    player.click("Resume");
    player.click("Discard a game");
    player.tap("Down Enter Down Enter");
    assert_eq!(
        player.suspended(),
        [5, 3, 2, 1, 0].map(|extra| LONG_TICKS + extra)
    );
}

#[test]
fn a_page_that_is_reloaded_offers_to_resume_or_to_start_its_links_game() {
    let open = |store: &MemoryStore| {
        Player::new(
            store.clone(),
            Device::Touch,
            Opening::Play(launch_of(long_mode())),
        )
    };
    let mut player = open(&MemoryStore::default());
    player.play_until(100);
    player.tap("Escape");
    player.click("Suspend");

    let mut player = open(&player.store);
    player.click("New game");
    player.play_until(30);
    player.shell.input(Input::Focus(false));

    let mut player = open(&player.store);
    player.tap("Enter");
    player.settle();
    assert_eq!(
        (player.shell.screen(), player.ticks()),
        (ScreenId::Paused, 100)
    );
}

#[test]
fn a_dropped_level_costs_no_game_but_an_earlier_draft_of_itself() {
    let drop = |player: &mut Player, mode: &ModeInfo| {
        let template = assets::file(&format!("levels/{}/template.tmx", mode.name));
        player.drop_file("template.tmx", template.unwrap());
    };
    let [first, second, ..] = Vec::from_iter(modes_that(|mode| mode.levels.is_some()))[..] else {
        panic!("two modes have levels");
    };
    let mut player = Player::playing_mode(first);
    player.play_until(100);
    for ticks in [20, 30] {
        drop(&mut player, first);
        player.play_until(ticks);
    }
    player.tap("Escape");
    player.click("Suspend");
    assert_eq!(player.suspended(), [30, 100]);

    player.click("Resume");
    player.tap("Enter");
    player.settle();
    drop(&mut player, second);
    assert_eq!(player.suspended(), [30, 100]);
}

#[test]
fn quit_keeps_its_word_after_another_copy_has_discarded_the_game_and_stays_if_it_cannot() {
    let store = MemoryStore::default();
    let mut player = Player::after(LONG_TICKS, &store);
    player.tap("Escape");
    let mut other = Player::after(0, &store).resume(MAIN_MODE);
    other.click("Give up");
    other.click("Give it up");

    store.room.set(Some(0));
    player.click("Quit");
    assert!(!player.shell.window_state().quit && player.notice().contains("Could not save"));
    store.room.set(None);
    player.click("Quit");
    assert!(player.shell.window_state().quit && player.suspended() == [LONG_TICKS]);
}

#[test]
fn saving_during_play_goes_on_after_a_failure_and_warns_once() {
    let mut player = Player::after(LONG_TICKS, &MemoryStore::full());
    assert!(player.notice().contains("Could not save"));
    player.shell.context_mut().profile.notices.clear();
    player.play_until(1000);
    player.store.room.set(None);
    player.play_until(1300);
    assert_eq!(
        (player.suspended(), player.notice()),
        (vec![1200], String::new())
    );
}

#[test]
fn a_scores_replay_gets_the_room_that_its_games_save_took() {
    let mut player = Player::playing_mode(modes_with(Sequence::AnyOne).next().unwrap());
    player.play_a_little();
    player.tap("Escape Escape");
    let taken: usize = player.store.files.borrow().values().map(Vec::len).sum();
    player.store.room.set(Some(taken + 1200));
    player.get_caught();
    assert!(player.saved_scores().all()[0].has_replay() && player.suspended().is_empty());
}
