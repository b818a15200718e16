//! `boo` and `boo play`.

use std::{cell::Cell, path::PathBuf, rc::Rc};

use anyhow::{Result, anyhow};

use super::{
    Usage,
    game::{Chosen, GameArgs},
    graphics::GraphicsArgs,
    output_paths,
};
use crate::{
    files::{
        Replay,
        disk::{self, Folders, Watched},
    },
    modes::{self, MAIN_MODE, ModeInfo},
    platform::{GraphicsChoice, run_in_window},
    scene::Skin,
    ui::{Device, Host, Launch, Opening, Shell, ShellAndBenchmark},
};

#[derive(clap::Args)]
pub struct Args {
    /// One of the modes listed below
    #[arg(default_value = MAIN_MODE.name, value_parser = modes::find)]
    mode: &'static ModeInfo,
    /// Save a replay when the game ends or the window closes
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// A score to beat, which the HUD shows: a count, or a time such as 1:23.4 where that is the score
    #[arg(long, value_name = "SCORE", allow_negative_numbers = true)]
    beat: Option<String>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    graphics: GraphicsArgs,
}

pub fn run(args: Args) -> Result<()> {
    let Chosen {
        setup,
        skin,
        level_files,
        skin_files,
        inputs,
    } = args.game.choose(args.mode)?;
    let beat = args.beat.as_deref().map(|typed| {
        let wrong = |why| Usage(anyhow!("invalid value {typed:?} for --beat: {why:#}"));
        args.mode.parse_score(typed).map_err(wrong)
    });
    let beat = beat.transpose()?;
    let launch = match args.game.daily {
        true => Launch {
            beat,
            ..Launch::daily(args.mode, setup.players)?
        },
        false => Launch::asked_for(setup, args.game.seed.is_some(), beat),
    };
    // Better to hear of a bad path now than after a good run.
    output_paths::check(inputs, &[("--record", &args.record)], false)?;
    // A file is replaced by each run's replay. A pipe cannot be, so it gets only the last.
    let for_stream = Rc::new(Cell::new(None));
    let recorder = |path: PathBuf| {
        let for_stream = Rc::clone(&for_stream);
        move |replay: &Replay| {
            if !disk::is_stream(&path) {
                return disk::write(&path, &replay.to_bytes());
            }
            for_stream.set(Some((path.clone(), replay.to_bytes())));
            Ok(())
        }
    };
    let host = Host {
        skin,
        recorder: args.record.map(|path| Box::new(recorder(path)) as _),
        level_watcher: level_files.map(|files| Box::new(files.watch()) as _),
        skin_watcher: skin_files.map(|files| Box::new(files.watch()) as _),
        ..desktop_host()
    };
    let played = open_with(host, Opening::Play(launch), args.graphics.choice());
    let last = for_stream.take();
    played.and(last.map_or(Ok(()), |(path, bytes)| disk::write(&path, &bytes)))
}

pub fn desktop_host() -> Host {
    Host {
        store: Box::new(Folders::of_user()),
        is_page: false,
        device: Device::Keyboard,
        skin: None,
        recorder: None,
        level_watcher: None,
        skin_watcher: None,
        server: None,
        clipboard: Some(Box::new(clipboard())),
    }
}

/// On X11 and Wayland, what is copied lasts only as long as the connection that copied it.
fn clipboard() -> impl FnMut(&str) -> Result<()> {
    let mut open = None;
    move |text| {
        let clipboard = open.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(open.insert(clipboard).set_text(text)?)
    }
}

pub fn open(opening: Opening, skin: Option<(Skin, Watched<Skin>)>) -> Result<()> {
    let (skin, files) = skin.unzip();
    let host = Host {
        skin,
        skin_watcher: files.map(|files| Box::new(files.watch()) as _),
        ..desktop_host()
    };
    open_with(host, opening, GraphicsChoice::default())
}

fn open_with(host: Host, opening: Opening, graphics: GraphicsChoice) -> Result<()> {
    run_in_window(graphics, || {
        Ok(Box::new(ShellAndBenchmark::new(Shell::new(host, opening)?)))
    })
}
