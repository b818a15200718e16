//! The command line. `docs/command-line.md` is its manual.

mod bundle;
mod check;
mod compare;
mod crash;
mod game;
mod gif;
mod graphics;
mod info;
mod join;
mod levels;
mod machine;
mod output;
mod output_paths;
mod picture;
mod play;
mod player_name;
mod profiling;
mod replay;
mod run;
mod scores;
#[cfg(feature = "server")]
mod serve;
mod skin;
mod stress;
mod submit;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

pub use play::desktop_host;

use crate::{
    platform::{Terminal, interrupt},
    ui::Opening,
};

#[derive(Parser)]
#[command(
    name = "boo",
    version,
    after_help = game::modes_help(),
    about = "One flashlight against a mansion full of ghosts, in several modes. With no command, opens the title screen."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play, skipping the title screen
    #[command(after_help = game::modes_help())]
    Play(play::Args),
    /// Play a script or the bot with no window, as fast as possible
    #[command(after_help = game::modes_help())]
    Run(run::Args),
    /// Open maps, skins, rules or a replay, as if they were dropped on the window
    Open(bundle::Args),
    /// Watch a replay, or play it back with no window
    Replay(replay::Args),
    /// Benchmark the simulation and the renderer, and check the picture
    Stress(Box<stress::Args>),
    /// Compare reports of `boo stress --json` with the first
    Compare(compare::Args),
    /// List the top tens, or a server's leaderboards
    Scores(scores::Args),
    /// Host the web build, online rooms and leaderboards
    #[cfg(feature = "server")]
    Serve(serve::Args),
    /// Join an online room
    Join(join::Args),
    /// Send a replay to a server's leaderboards
    Submit(submit::Args),
    /// List a mode's built-in levels, or save them to edit in Tiled
    Levels(levels::Args),
    /// Check levels, rules, settings, scripts, skins, scores, replays and reports
    Check(check::Args),
    /// Write the built-in sprite sheets to a folder, as a start for a skin
    Skin(skin::Args),
    /// Show the adapters, their limits, the sound device and the data folders
    Info,
    /// Print a script that completes boo's commands in a shell
    Completions { shell: clap_complete::Shell },
}

/// The command line itself is wrong.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
struct Usage(anyhow::Error);

/// Runs the `boo` command with the process's arguments. The exit code is 0 on success, 1 on a
/// failure and 2 on wrong usage.
pub fn run() -> ExitCode {
    let terminal = Terminal::attach();
    interrupt::listen();
    crash::save_replay_on_panic();
    let command = Cli::parse().command;
    match command {
        // The server's standard error holds its own log and nothing else.
        #[cfg(feature = "server")]
        Some(Command::Serve(_)) => {}
        _ => output::show_library_logs(),
    }
    machine::start_threads(match &command {
        Some(Command::Stress(args)) => args.threads,
        Some(Command::Run(args)) => args.threads,
        _ => None,
    });
    let outcome = match command {
        None => play::open(Opening::Title(None), None),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Run(args)) => run::run(args),
        Some(Command::Open(args)) => bundle::run(args),
        Some(Command::Replay(args)) => replay::run(args),
        Some(Command::Stress(args)) => stress::run(*args),
        Some(Command::Compare(args)) => compare::run(args),
        Some(Command::Scores(args)) => scores::run(args),
        #[cfg(feature = "server")]
        Some(Command::Serve(args)) => serve::run(args),
        Some(Command::Join(args)) => join::run(args),
        Some(Command::Submit(args)) => submit::run(args),
        Some(Command::Levels(args)) => levels::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Skin(args)) => skin::run(args),
        Some(Command::Info) => info::run(),
        Some(Command::Completions { shell }) => print_completions(shell),
    };
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    terminal.show_error(&format!("{error:#}"));
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}

fn print_completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "boo", &mut script);
    output::print(String::from_utf8_lossy(&script))
}

/// The game that `boo run` would play with these arguments.
pub fn setup_from(arguments: &[&str]) -> Result<crate::modes::Setup> {
    match Cli::try_parse_from(["boo", "run"].iter().chain(arguments))?.command {
        Some(Command::Run(args)) => Ok(args.choose()?.setup),
        _ => unreachable!("the subcommand is given above"),
    }
}
