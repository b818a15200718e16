//! `boo` and `boo play`.

use std::{cell::Cell, path::PathBuf, rc::Rc};

use anyhow::Result;

use super::{game::GameArgs, output_paths};
use crate::{
    files::{
        Replay,
        disk::{self, Folders},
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
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: Args) -> Result<()> {
    let (setup, level_file) = args.game.setup(args.mode)?;
    let launch = Launch::new(setup, args.game.seed.is_some());
    // Better to hear of a bad path now than after a good run.
    let inputs = args.game.inputs(level_file.as_ref());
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
        skin: args.game.skin()?,
        recorder: args.record.map(|path| Box::new(recorder(path)) as _),
        level_watcher: level_file.map(|file| Box::new(file.watch()) as _),
        ..desktop_host()
    };
    let played = open_with(host, Opening::Play(launch));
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
        server: None,
    }
}

pub fn open(opening: Opening, skin: Option<Skin>) -> Result<()> {
    let host = Host {
        skin,
        ..desktop_host()
    };
    open_with(host, opening)
}

fn open_with(host: Host, opening: Opening) -> Result<()> {
    run_in_window(GraphicsChoice::default(), || {
        Ok(Box::new(ShellAndBenchmark::new(Shell::new(host, opening)?)))
    })
}
