//! `boo scores`.

use serde_json::json;

use super::{Error, output};
use crate::{
    files::{Board, Saved, Score, Scores, Store, disk::Folders},
    modes::{self, ModeInfo},
    scene::{clock_text, grouped_digits},
};

#[derive(clap::Args)]
pub struct Args {
    /// Only this mode's
    #[arg(value_parser = modes::find)]
    mode: Option<&'static ModeInfo>,
    /// Print them as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Error> {
    let (store, mut notices) = (Folders::of_user(), Vec::new());
    let scores = Scores::load(&store, &mut notices)?;
    notices
        .iter()
        .for_each(|notice| output::note(format_args!("boo: {notice}")));
    let listed: Vec<&Score> = scores
        .all()
        .iter()
        .filter(|score| args.mode.is_none_or(|mode| mode.name == score.mode))
        .collect();
    if args.json {
        let located = listed.into_iter().map(|score| Score {
            replay: store.locate(&score.replay_path()),
            ..score.clone()
        });
        return Ok(output::print_json(
            &json!({ "scores": located.collect::<Vec<_>>() }),
        )?);
    }
    if listed.is_empty() {
        return Ok(output::print(
            "No scores yet. The boos are waiting for you!",
        )?);
    }

    let mut boards = std::collections::BTreeMap::<String, Vec<&Score>>::new();
    for score in listed {
        let date = if score.rules == Board::DAILY {
            score.date.as_str()
        } else {
            ""
        };
        let players = match score.players {
            1 => String::new(),
            many => format!(", {many} players"),
        };
        boards
            .entry(format!("{}, {}{players} {date}", score.mode, score.rules))
            .or_default()
            .push(score);
    }
    let mut lines = Vec::new();
    for (heading, entries) in boards {
        lines.push(heading);
        for (place, entry) in (1..).zip(entries) {
            let speed = if entry.speed < 100 {
                format!("  at {}% speed", entry.speed)
            } else {
                String::new()
            };
            let score = grouped_digits(entry.score);
            let time = match modes::find(&entry.mode).is_ok_and(|mode| mode.scores_time) {
                true => format!(" {:>8}", clock_text(entry.ticks.into())),
                false => String::new(),
            };
            let level = entry.level.as_deref().unwrap_or_default();
            lines.push(format!(
                "{place:>3}. {:<12} {score:>9}{time}  {}{speed}  {level}",
                entry.name, entry.date
            ));
        }
    }
    // The file can be edited, and a terminal would obey control characters in it.
    let lines: Vec<String> = lines
        .iter()
        .map(|line| line.trim_end().replace(char::is_control, "?"))
        .collect();
    Ok(output::print(lines.join("\n"))?)
}
