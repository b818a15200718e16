//! `boo scores`.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use serde::Serialize;
use serde_json::json;

use super::{output, submit};
use crate::{
    files::{Board, Saved, Score, Scores, Store, disk::Folders},
    modes::{self, MODES, ModeInfo},
    net::{self, Address, FromScores, ToScores},
    play::{Date, board_on, is_current, online::score_of},
    scene::{clock_text, grouped_digits},
};

#[derive(clap::Args)]
pub struct Args {
    /// Only this mode's
    #[arg(value_parser = modes::find)]
    mode: Option<&'static ModeInfo>,
    /// A server's leaderboards, in place of your own
    #[arg(long, value_name = "URL", value_parser = submit::parse_server)]
    server: Option<Address>,
    /// Only the daily challenge of this day, in UTC
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = net::parse_date)]
    date: Option<String>,
    /// Print them as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listed<'a> {
    #[serde(flatten)]
    score: &'a Score,
    current: bool,
}

fn own_scores() -> Result<Vec<Score>> {
    let (store, mut notices) = (Folders::of_user(), Vec::new());
    let scores = Scores::load(&store, &mut notices)?;
    for notice in notices {
        output::note(format_args!("boo: {notice:#}"));
    }
    let located = |score: &Score| Score {
        replay: match score.has_replay() {
            true => store.locate(&score.replay_path()),
            false => String::new(),
        },
        ..score.clone()
    };
    Ok(scores.all().iter().map(located).collect())
}

fn scores_on(server: &Address, args: &Args) -> Result<Vec<Score>> {
    let mut scores = Vec::new();
    let all = MODES.iter().copied().filter(|mode| mode.is_solitary());
    let day = args
        .date
        .as_deref()
        .map_or(Some(Date::today()), Date::parse);
    let day = day.context("there is no such day")?;
    for mode in args.mode.map_or_else(|| all.collect(), |mode| vec![mode]) {
        let presets = mode.presets.iter().map(|preset| preset.name);
        let presets = presets.filter(|_| args.date.is_none());
        for rules in presets.chain([Board::DAILY]) {
            let mut board = board_on(day, mode, rules, 1);
            let question = ToScores::Listing {
                mode: board.mode.clone(),
                rules: board.rules.clone(),
                date: Some(board.date.clone()),
                name: None,
            };
            let FromScores::Listing {
                standings,
                is_current,
            } = submit::ask(server, &question)?
            else {
                bail!("the server answered another question");
            };
            if !is_current {
                board.tuning.clear();
            }
            let entries = standings.iter().map(|standing| &standing.entry);
            scores.extend(entries.map(|entry| score_of(entry, &board, server)));
        }
    }
    scores.sort_by_key(|entry| std::cmp::Reverse(entry.score));
    Ok(scores)
}

pub fn run(args: Args) -> Result<()> {
    let mut scores = match &args.server {
        Some(server) => scores_on(server, &args)?,
        None => own_scores()?,
    };
    scores.retain(|score| args.mode.is_none_or(|mode| mode.name == score.mode));
    if let Some(date) = &args.date {
        scores.retain(|score| score.rules == Board::DAILY && score.date == *date);
    }
    if args.json {
        let listed = scores.iter().map(|score| Listed {
            score,
            current: is_current(&score.board()),
        });
        return output::print_json(&json!({ "scores": Vec::from_iter(listed) }));
    }
    if scores.is_empty() {
        return output::print(match args.date {
            Some(date) => format!("No scores in the challenge of {date}."),
            None => "No scores yet. The boos are waiting for you!".to_owned(),
        });
    }

    let mut boards = BTreeMap::<String, Vec<Score>>::new();
    for score in scores {
        boards.entry(heading(&score)).or_default().push(score);
    }
    let mut lines = Vec::new();
    for (heading, entries) in boards {
        lines.push(heading);
        lines.extend((1..).zip(&entries).map(|(place, entry)| row(place, entry)));
    }
    // The file can be edited, and a terminal would obey control characters in it.
    let printable = |line: &String| line.trim_end().replace(char::is_control, "?") + "\n";
    output::print(lines.iter().map(printable).collect::<String>())
}

/// Of the board that `score` is on.
fn heading(score: &Score) -> String {
    let mut heading = format!("{}, {}", score.mode, score.rules);
    if score.players != 1 {
        heading += &format!(", {} players", score.players);
    }
    if score.rules == Board::DAILY {
        heading += &format!(" {}", score.date);
    }
    if !is_current(&score.board()) {
        heading += " (old rules)";
    }
    heading
}

fn row(place: usize, entry: &Score) -> String {
    let score = grouped_digits(entry.score);
    let mut row = format!("{place:>3}. {:<12} {score:>9}", entry.name);
    if modes::find(&entry.mode).is_ok_and(|mode| mode.scores_time) {
        row += &format!(" {:>8}", clock_text(entry.ticks.into()));
    }
    row += &format!("  {}", entry.date);
    if entry.speed < 100 {
        row += &format!("  at {}% speed", entry.speed);
    }
    format!("{row}  {}", entry.level.as_deref().unwrap_or_default())
}
