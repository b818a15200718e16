//! Results go to standard output, and everything else to standard error.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
    path::Path,
    sync::atomic::{AtomicBool, Ordering},
};

use anyhow::{Context, Result};
use serde::Serialize;
use tracing::Subscriber;
use tracing_subscriber::{
    Layer,
    filter::{ParseError, Targets},
    fmt,
    prelude::*,
    registry::LookupSpan,
};

use crate::{
    files::disk,
    modes::{BooReport, Outcome},
    play::Game,
    scene::clock_text,
    sim::memory,
};

static IS_STDOUT_A_FILE: AtomicBool = AtomicBool::new(false);

/// For when one of the command's files goes there. The result then goes to standard error.
pub fn leave_stdout_alone() {
    IS_STDOUT_A_FILE.store(true, Ordering::Relaxed);
}

fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out =
        BufWriter::<Box<dyn Write>>::new(match IS_STDOUT_A_FILE.load(Ordering::Relaxed) {
            true => Box::new(io::stderr().lock()),
            false => Box::new(io::stdout().lock()),
        });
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
        let boos = game.status().boos;
        let what = format_args!("the JSON of {boos} boos; leave out --json");
        memory::check_room(boos * size_of::<BooReport>(), what)?;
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

pub fn warn(what: impl Display) {
    note(format_args!("boo: warning: {what:#}"));
}

/// Shows what wgpu and the other libraries log, as far as `RUST_LOG` asks for it.
pub fn show_library_logs() {
    match library_logs() {
        Ok(Some(logs)) => drop(tracing_subscriber::registry().with(logs).try_init()),
        Ok(None) => {}
        Err(error) => note(format_args!("boo: warning: RUST_LOG was ignored: {error}")),
    }
}

/// The part of a subscriber that does so, if `RUST_LOG` is set.
pub fn library_logs<S>() -> Result<Option<impl Layer<S>>, ParseError>
where
    S: Subscriber + for<'span> LookupSpan<'span>,
{
    let lines = fmt::layer().with_ansi(false).with_writer(io::stderr);
    let wanted = std::env::var("RUST_LOG").ok();
    let targets = wanted.map(|wanted| wanted.parse::<Targets>()).transpose()?;
    Ok(targets.map(|targets| lines.with_filter(targets)))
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
