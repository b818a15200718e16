//! `boo submit`.

use std::{path::PathBuf, time::Duration};

use super::{
    Error,
    join::{name_in_settings, parse_name},
    output,
};
use crate::{
    files::{MAX_FILE_BYTES, Replay, disk},
    net::{Address, FromScores, ToScores},
    play::online::Errand,
    scene::grouped_digits,
};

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

pub fn parse_server(typed: &str) -> Result<Address, String> {
    Address::parse(typed).map(|(server, _)| server)
}

pub fn ask(server: &Address, question: &ToScores) -> Result<FromScores, String> {
    let mut errand = Errand::send(server, question)?;
    loop {
        match errand.poll() {
            Some(answer) => return answer,
            None => std::thread::sleep(Duration::from_millis(5)),
        }
    }
}

pub fn run(args: Args) -> Result<(), Error> {
    let in_file = |error: String| format!("{}: {error}", args.file.display());
    let replay = disk::read(&args.file, MAX_FILE_BYTES)?;
    // A file that is no replay should not leave this machine.
    Replay::from_bytes(&replay).map_err(in_file)?;
    let name = args.name.unwrap_or_else(name_in_settings);
    let FromScores::Accepted(placing) =
        ask(&args.url, &ToScores::Submit { name, replay }).map_err(in_file)?
    else {
        return Err("the server answered another question".to_owned().into());
    };
    if args.json {
        return Ok(output::print_json(&placing)?);
    }
    let line = format!(
        "{} is number {} on {}, {}, with {}",
        placing.name,
        placing.place,
        placing.mode,
        placing.rules,
        grouped_digits(placing.score)
    );
    Ok(output::print(line.replace(char::is_control, "?"))?)
}
