//! Results go to standard output, and everything else to standard error.

use std::{
    fmt::Display,
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail};
use serde::Serialize;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

use super::Usage;
use crate::{
    files::disk::{self, AtomicFile},
    modes::Outcome,
    play::Game,
    scene::clock_text,
};

fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        // A reader such as `head` has simply seen enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot print the result"),
    }
}

pub fn print(text: impl Display) -> Result<()> {
    to_stdout(|out| writeln!(out, "{}", text.to_string().trim_end()))
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    to_stdout(|out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
}

pub fn print_game(game: &Game, as_json: bool) -> Result<()> {
    if as_json {
        return print_json(&game.mode().report());
    }
    let (setup, status) = (game.setup(), game.status());
    let outcome = match status.outcome {
        Outcome::Playing => "still playing",
        Outcome::Won => "won",
        Outcome::Lost => "lost",
    };
    print(format_args!(
        "{} ({}, seed {}): {outcome} after {} ticks ({}), score {}, hash {}",
        setup.mode.name,
        setup.rules_name.escape_debug(),
        setup.seed,
        status.ticks,
        clock_text(status.ticks.into()),
        status.score,
        game.mode().hash()
    ))
}

pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Shows what wgpu and the other libraries log, as far as `RUST_LOG` asks for it.
pub fn show_library_logs() {
    match std::env::var("RUST_LOG").map(|wanted| wanted.parse::<Targets>()) {
        Ok(Ok(targets)) => {
            let lines = fmt::layer().with_writer(io::stderr);
            let _ = tracing_subscriber::registry()
                .with(lines)
                .with(targets)
                .try_init();
        }
        Ok(Err(error)) => note(format_args!("boo: warning: RUST_LOG was ignored: {error}")),
        Err(_) => {}
    }
}

/// For files that a user will edit: one that is already there is never replaced.
pub fn save_if_new(path: &Path, bytes: &[u8]) -> Result<()> {
    if path.exists() {
        note(format!("{} is already there, and was kept", path.display()));
        return Ok(());
    }
    disk::write(path, bytes)?;
    print(path.display())
}

/// Refuses an output that is also an input, and finds out now whether each can be written.
pub fn check_paths<'a>(
    inputs: impl IntoIterator<Item = &'a PathBuf>,
    outputs: &[&Option<PathBuf>],
) -> Result<()> {
    let inputs: Vec<PathBuf> = inputs.into_iter().flat_map(fs::canonicalize).collect();
    for path in outputs.iter().copied().flatten() {
        if path.is_file() && path.canonicalize().is_ok_and(|path| inputs.contains(&path)) {
            bail!(Usage(anyhow!(
                "{} is an input, and would be overwritten; choose another name",
                path.display()
            )));
        }
        // Opening a pipe would use its reader up.
        if !path.exists() || path.is_file() || path.is_dir() {
            AtomicFile::create(path)?;
        }
    }
    Ok(())
}
