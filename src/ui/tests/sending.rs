//! Challenges, and the GIF of a run's end.

use std::{cell::RefCell, rc::Rc};

use super::*;
use crate::{files::Store, play::Challenge};

const COPY: &str = "Copy a challenge command";
const GIF: &str = "Save the last 8 s as a GIF";

fn at_the_end(launch: Launch, device: Device) -> Player {
    let store = MemoryStore::default();
    store
        .write(Settings::FILE, b"picture.quality = 'low'")
        .unwrap();
    let mut player = Player::new(store, device, Opening::Play(launch));
    player.get_caught();
    player.settle();
    player
}

#[test]
fn a_challenge_is_said_to_be_copied_only_if_it_was() {
    let mut player = at_the_end(launch(7, false), Device::Keyboard);
    let time = MAIN_MODE.exact_score(player.ticks().into());
    let command = format!("boo play survival --seed 7 --rules normal --beat {time}");
    player.shell.context_mut().clipboard = Some(Box::new(|_| anyhow::bail!("it is busy")));
    player.click(COPY);
    assert_eq!(
        player.notice(),
        format!("Could not copy `{command}`: it is busy")
    );

    let copied = Rc::new(RefCell::new(String::new()));
    let clipboard = Rc::clone(&copied);
    player.shell.context_mut().clipboard = Some(Box::new(move |text| {
        clipboard.replace(text.to_owned());
        Ok(())
    }));
    player.click(COPY);
    assert_eq!(player.notice(), format!("Copied: {command}"));
    assert_eq!(*copied.borrow(), command);

    let mut player = at_the_end(launch(7, false), Device::Touch);
    player.click("Copy a challenge link");
    let query = format!("mode=survival&seed=7&rules=normal&beat={time}");
    assert_eq!(player.shell.take_requests(), [Request::CopyLink(query)]);
    assert_eq!(player.notice(), "");
}

#[test]
fn only_a_game_that_a_link_can_ask_for_makes_a_challenge() {
    let command = |setup| Challenge::of(&Game::start(setup).unwrap()).map(|it| it.command());
    let mode = hurried(
        progress::modes_with(crate::modes::Sequence::FromReached)
            .next()
            .unwrap(),
    );
    let usual = rules::usual(mode, 1).unwrap();
    let mut single = usual.clone();
    single.keep_to(usual.levels[1].clone());
    let level = format!("--level {} --beat 1200", usual.levels[1].name);
    assert!(command(single).unwrap().ends_with(&level));
    for setup in [
        rules::preset_from(mode, mode.default_preset, 1, 1).unwrap(),
        rules::usual(hurried(MAIN_MODE), 1).unwrap().with_boos(5),
        Setup {
            rules_name: Setup::CUSTOM_RULES.into(),
            ..usual
        },
    ] {
        assert_eq!(command(setup), None);
    }
}

#[test]
fn a_challenges_time_shows_in_play_and_at_the_end_and_outlasts_a_retry() {
    let ticks = u64::from(at_the_end(launch(7, true), Device::Keyboard).ticks());
    for (beat, verdict) in [
        (ticks + 252, "4.2 s short of the challenge"),
        (ticks, "A dead heat with the challenge"),
        (ticks - 1, "You beat the challenge by 0.1 s"),
    ] {
        let mut player = at_the_end(
            Launch::asked_for(launch(7, true).setup, true, Some(beat)),
            Device::Keyboard,
        );
        assert_eq!(player.verdicts()[..2], [verdict, "Not ranked: a challenge"]);
        player.tap("Enter");
        let mark = format!("Beat {}", crate::scene::clock_text(beat));
        assert_eq!((player.game().setup().seed, player.fact("mark")), (7, mark));
    }
}

#[test]
fn a_suspended_challenge_resumes_with_its_score_to_beat() {
    let launch = Launch {
        beat: Some(4321),
        ..launch_of(progress::long_mode())
    };
    let mut player = Player::opening(&MemoryStore::default(), launch);
    player.wait(20);
    player.shell.close().unwrap();
    let mut player = Player::on_page(player.store, progress::long_mode());
    player.click("Resume");
    player.settle();
    assert_eq!(player.fact("mark"), "Beat 4,321");
}

#[test]
fn a_gif_can_be_cancelled_and_gives_way_when_the_device_goes() {
    let mut player = at_the_end(launch(7, false), Device::Keyboard);
    let gpu = shared_gpu();
    player.shell.device_ready(&gpu, false);
    for loses_device in [false, true] {
        player.click(GIF);
        player.wait(3);
        assert_eq!(player.shell.screen(), ScreenId::Gif);
        match loses_device {
            true => player.shell.device_gone(),
            false => player.tap("Escape"),
        }
        player.wait(1);
        assert_eq!(player.shell.screen(), ScreenId::Over);
        assert!(player.shell.parts().1.clip.is_none());
        assert_eq!(
            player.notice().starts_with("Could not save the GIF"),
            loses_device
        );
    }
    assert!(
        !player
            .store
            .files
            .borrow()
            .keys()
            .any(|name| name.ends_with(".gif"))
    );
}
