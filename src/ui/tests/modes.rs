//! Every mode, from the menu to its end screen, on each device.

use super::*;
use crate::{
    modes::{Pointing, Sequence},
    scene::{Art, Sheet},
    sim::{Buttons, Command},
};

impl Player {
    /// A player's commands so far, without repeats.
    pub fn commands_of(&self, player: usize) -> Vec<Command> {
        let replay = self.game().replay();
        replay.tracks[player].runs().map(|run| run.1).collect()
    }

    /// Answers whatever the game opens by asking.
    pub fn get_past_questions(&mut self) {
        for _ in 0..20 {
            let mode = self.game().mode();
            if mode.answers(Default::default()).is_empty() {
                return self.wait(2);
            }
            self.wait(40);
            self.tap("Enter");
            self.wait(2);
        }
        panic!("Enter does not answer");
    }
}

#[test]
fn every_mode_has_a_picture_and_starts_from_its_page_by_keys_and_by_pad() {
    for (index, mode) in crate::modes::in_menu_order().enumerate() {
        let card = Sheet::named(&format!("{}-card", mode.name)).expect(mode.name);
        assert_eq!(Art::built_in().cell_size(card), uvec2(128, 72));
        for [down, right, enter] in [
            ["Down", "Right", "Enter"],
            ["PadDown", "PadRight", "PadSouth"],
        ] {
            let mut player = Player::at_title();
            player.tap(&format!("{down} {down} {down} {enter}"));
            (0..index).for_each(|_| player.tap(right));
            player.tap(&format!("{enter} {enter}"));
            let setup = player.game().setup();
            assert_eq!(
                (player.shell.screen(), setup.mode.name, &*setup.rules_name),
                (ScreenId::Playing, mode.name, mode.default_preset)
            );
            player.get_past_questions();
            player.tap(right);
            player.wait(2);
            assert!(
                player
                    .commands_of(0)
                    .contains(&Command::keys([1, 0], Buttons::NONE))
            );

            player.tap("Escape");
            player.click(mode.levels.as_ref().map_or("Menu", |_| "Give up"));
            assert_eq!(player.shell.screen(), ScreenId::Mode(mode.name));
        }
    }
}

#[test]
fn every_mode_answers_to_a_finger() {
    for mode in MODES {
        let opening = Opening::Play(launch_of(mode));
        let mut player = Player::new(MemoryStore::default(), Device::Touch, opening);
        player.get_past_questions();
        let (from, to) = match mode.controls.pointing {
            Pointing::Unused => (vec2(60.0, 670.0), vec2(150.0, 670.0)),
            _ => (vec2(200.0, 400.0), vec2(400.0, 400.0)),
        };
        player.point(Some(1), &[Phase::Down], from);
        player.point(Some(1), &[Phase::Moved], to);
        player.wait(3);
        let command = *player.commands_of(0).last().unwrap();
        let is_a_stroke = command.buttons.has(Buttons::FIRE) && command.aim == [-127, 0];
        assert_eq!(
            (command.movement, is_a_stroke),
            ([127, 0], mode.controls.pointing == Pointing::Slingshot),
            "{}",
            mode.name
        );
    }
}

#[test]
fn several_players_get_their_own_keys_and_a_board_of_their_own() {
    for mode in modes_that(|mode| mode.max_players > 1) {
        let mut player = Player::on_page(MemoryStore::default(), mode);
        player.click("Players");
        player.click("Play");
        player.get_past_questions();
        player.tap("Left");
        player.wait(1);
        let moves = [0, 1].map(|nth| player.commands_of(nth).last().unwrap().movement[0]);
        let first = if mode.controls.takes_turns { -127 } else { 0 };
        assert_eq!(moves, [first, -127], "{}", mode.name);

        let mut launch = launch_of(hurried(mode));
        launch.setup.players = 2;
        let mut player = Player::new(player.store, Device::Keyboard, Opening::Play(launch));
        player.get_caught();
        let scores = player.saved_scores();
        let alone = crate::play::board(mode, mode.default_preset, 1);
        assert_eq!((scores.all()[0].players, scores.on(&alone).count()), (2, 0));

        let mut player = Player::on_page(player.store, mode);
        player.click("Scores");
        assert!(player.row("1. Watchman").is_some());
    }
}

#[test]
fn a_win_is_ranked_and_shown_with_no_iris_and_a_single_level_is_practice() {
    for mode in MODES {
        let mut player = Player::playing_mode(hurried(mode));
        player.get_caught();
        player.tap("Enter");
        player.settle();
        assert_eq!(player.shell.scene().0.lighting.iris_radius_px, None);
        assert_eq!(player.menu().panel.unwrap().heading, "Done");

        let entry = player.saved_scores().all()[0].clone();
        let chooses_level = mode.sequence() == Some(Sequence::AnyOne);
        assert_eq!(
            (&*entry.mode, entry.level.is_some()),
            (mode.name, chooses_level)
        );

        let mut single = launch_of(mode);
        single.setup.first_level = None;
        assert!(matches!(
            single.ranking(false),
            crate::play::Ranking::Practice { .. }
        ));
    }
}

#[test]
fn every_mode_has_a_daily_challenge_that_is_the_same_each_time() {
    for mode in MODES {
        let hashes = [0; 2].map(|_| {
            let mut player = Player::on_page(MemoryStore::default(), mode);
            player.click("Daily challenge");
            player.click("Play");
            player.wait(20);
            assert_eq!(player.game().setup().mode.name, mode.name);
            player.hash()
        });
        assert_eq!(hashes[0], hashes[1]);
    }
}
