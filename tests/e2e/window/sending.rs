//! From the end of a run to someone else: a challenge on the clipboard, and a GIF on the disk.

use super::{has_hud, has_panel};
use crate::{
    desktop::{Desktop, eventually},
    home::{Home, assert_refused},
};

#[test]
fn the_end_screen_copies_a_command_that_starts_the_same_game_and_saves_a_gif() {
    let mut desktop = Desktop::new("1280x720");
    let until_the_end = |desktop: &Desktop| {
        desktop.see("the game", has_hud);
        desktop.see("the end", |picture| has_panel(picture) && !has_hud(picture));
    };
    let copy = |desktop: &Desktop| {
        desktop.xdotool("key Up Up Up Up Return");
        eventually("a command", || {
            let copied = String::from_utf8(desktop.tool("xclip -o -selection clipboard"));
            Some(copied.unwrap().strip_prefix("boo ")?.to_owned())
        })
    };
    desktop.start("play --rules hard --record run.replay", "");
    until_the_end(&desktop);
    let (command, run) = (copy(&desktop), desktop.home.json("replay run.replay"));
    let start = format!(
        "play survival --seed {} --rules hard --beat 0:",
        run["seed"]
    );
    assert!(command.starts_with(&start), "{command}");

    desktop.xdotool("key Down Return");
    let gif = eventually("a GIF", || {
        let files = std::fs::read_dir(desktop.home.path("gifs")).ok()?;
        let mut paths = files.map(|file| file.unwrap().path());
        paths.find(|path| path.extension().is_some_and(|end| end == "gif"))
    });
    let bytes = std::fs::read(gif).unwrap();
    let mut decoder = gif::Decoder::new(&bytes[..]).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (640, 360));
    let delays = std::iter::from_fn(|| Some(decoder.read_next_frame().unwrap()?.delay));
    let frames = ((run["ticks"].as_u64().unwrap() + 48) / 3).min(160);
    assert_eq!(u64::from(delays.sum::<u16>()), 5 * frames);
    assert!((20_000..4_000_000).contains(&bytes.len()));

    desktop.game = None;
    eventually("no window", || {
        desktop
            .xdotool("search --name ^Boo$")
            .is_empty()
            .then_some(())
    });
    desktop.start(&command, "");
    until_the_end(&desktop);
    assert_eq!(copy(&desktop), command);
}

#[test]
fn a_bad_challenge_is_refused_before_a_window_opens() {
    for (line, words) in [
        (
            "play --beat soon",
            "--beat: it must be a time such as 1:23.4",
        ),
        ("play --beat -3", "up to 24 hours"),
        ("play putt --beat 1:20", "a whole number"),
        ("play --daily --seed 1", "cannot be used with"),
    ] {
        assert_refused(&mut Home::new().command(line), 2, words);
    }
}
