//! Results go to standard output, and everything else to standard error.

use std::{
    fmt::Display,
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, bail};
use serde::Serialize;

use super::Usage;
use crate::{
    files::disk::{self, Draft},
    modes::Outcome,
    play::Game,
    scene::clock_text,
};

fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        // A reader such as `head` has simply seen enough.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(anyhow!("cannot print the result: {error}"))
        }
        _ => Ok(()),
    }
}

pub fn print(text: impl Display) -> Result<()> {
    to_stdout(|out| writeln!(out, "{}", text.to_string().trim_end()))
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    to_stdout(|out| {
        serde_json::to_writer(&mut *out, value)
            .map_err(io::Error::from)
            .and_then(|()| writeln!(out))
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

/// A bar that redraws itself on a terminal, and prints a line per tenth anywhere else.
pub struct ProgressBar {
    label: &'static str,
    shown: Option<usize>,
    is_terminal: bool,
}

impl ProgressBar {
    const WIDTH: usize = 30;

    pub fn new(label: &'static str) -> Self {
        Self {
            label,
            shown: None,
            is_terminal: io::stderr().is_terminal(),
        }
    }

    pub fn show(&mut self, done: usize, of: usize) {
        let step = if self.is_terminal { 1 } else { 10 };
        let percent = (done * 100).checked_div(of).unwrap_or(100).min(100) / step * step;
        if self.shown.replace(percent) != Some(percent) {
            let bar = "#".repeat(percent * Self::WIDTH / 100);
            let end = if self.is_terminal && percent < 100 {
                '\r'
            } else {
                '\n'
            };
            let _ = write!(
                io::stderr(),
                "{} [{bar:<width$}] {percent:>3}%{end}",
                self.label,
                width = Self::WIDTH
            );
        }
    }
}

/// For files that a user will edit: one that is already there is never replaced.
pub fn save_if_new(path: &Path, bytes: &[u8]) -> Result<()> {
    if path.exists() {
        note(format_args!(
            "{} is already there, and was kept",
            path.display()
        ));
        return Ok(());
    }
    disk::write(path, bytes)?;
    print(path.display())
}

/// Refuses an output that is also an input, and finds out now whether each can be written.
pub fn check_paths(
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    outputs: &[&Option<PathBuf>],
) -> Result<()> {
    let inputs: Vec<PathBuf> = inputs
        .into_iter()
        .filter_map(|path| path.as_ref().canonicalize().ok())
        .collect();
    for path in outputs.iter().copied().flatten() {
        if path.is_file() && path.canonicalize().is_ok_and(|path| inputs.contains(&path)) {
            bail!(Usage(anyhow!(
                "{} is an input, and would be overwritten; choose another name",
                path.display()
            )));
        }
        // Opening a pipe would use its reader up.
        if !path.exists() || path.is_file() || path.is_dir() {
            Draft::begin(path)?;
        }
    }
    Ok(())
}
