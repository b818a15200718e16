//! `boo submit`.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};

use super::{
    output,
    player_name::{name_in_settings, parse_name},
};
use crate::{
    files::{MAX_FILE_BYTES, Replay, disk, tuning},
    net::{Address, FromScores, ToScores},
    play::online::ScoresRequest,
    scene::grouped_digits,
};

const LONG_WAIT: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Args {
    /// What `boo serve` printed
    #[arg(value_parser = parse_server)]
    url: Address,
    /// A finished game for one, under built-in rules; `boo scores --json` lists yours
    file: PathBuf,
    /// Up to 12 characters [default: the one in the settings]
    #[arg(long, value_parser = parse_name)]
    name: Option<String>,
    /// Print the place as JSON
    #[arg(long)]
    json: bool,
}

pub fn parse_server(typed: &str) -> Result<Address> {
    Address::parse(typed).map(|(server, _)| server)
}

pub fn ask(server: &Address, question: &ToScores) -> Result<FromScores> {
    let mut request = ScoresRequest::send(server, question)?;
    let mut explain_at = Some(Instant::now() + LONG_WAIT);
    loop {
        if let Some(answer) = request.poll() {
            return answer;
        }
        let is_due = |at: &mut Instant| request.is_being_checked() && *at <= Instant::now();
        if explain_at.take_if(is_due).is_some() {
            output::note("The server has the replay, and is checking it.");
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub fn run(args: Args) -> Result<()> {
    let file = || args.file.display().to_string();
    let replay = disk::read(&args.file, MAX_FILE_BYTES)?;
    // A file that is no replay should not leave this machine.
    let setup = Replay::from_bytes(&replay).with_context(file)?.setup;
    let name = args.name.map_or_else(name_in_settings, Ok)?;
    let FromScores::Accepted(placing) =
        ask(&args.url, &ToScores::Submit { name, replay }).with_context(file)?
    else {
        bail!("the server answered another question");
    };
    if !tuning::is_current(&setup) {
        output::note("boo: this game was played under old rules, which have a board of their own");
    }
    if args.json {
        return output::print_json(&placing);
    }
    let date = placing.date.map(|date| format!(" {date}"));
    let line = format!(
        "{} is number {} on {}, {}{}, with {}",
        placing.name,
        placing.place,
        placing.mode,
        placing.rules,
        date.unwrap_or_default(),
        grouped_digits(placing.score)
    );
    output::print(line.replace(char::is_control, "?"))
}
