//! What is asked of the database: adding an entry, reading a board, and keeping replays.

use anyhow::{Context, Result, bail};
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{
    database::Database,
    listing::Listing,
    verify::{Board, VerifiedRun},
};
use crate::{
    files::clean_name,
    net::{Entry, Placing, Standing},
    play::Date,
    server::limits::{DAILY_REPLAY_DAYS, PLACES},
};

const ON_BOARD: &str = "FROM scores WHERE mode = ?1 AND rules = ?2 AND day = ?3 AND version = ?4";
const BEST_FIRST: &str = "ORDER BY score DESC, id";
const HAS_REPLAY: &str = "EXISTS (SELECT 1 FROM replays WHERE replays.id = scores.id)";

fn key(board: &Board) -> (&str, &str, &str, &str) {
    let day = board.date.as_deref().unwrap_or_default();
    (board.mode, board.rules, day, &board.version)
}

impl Database {
    /// A game that is there already stays under its first name.
    pub fn add(&self, run: &VerifiedRun, name: &str, replay: &[u8]) -> Result<Placing> {
        let name = Some(clean_name(name)).filter(|name| !name.is_empty());
        let name = name.context("the name is empty; give one of 1 to 12 characters")?;
        Ok(self.write(|file| insert(file, run, &name, replay))?)
    }

    /// The best entry under `name` comes last, if it is not among the board's best.
    pub fn list(&self, board: Board, name: Option<&str>) -> Result<Listing> {
        Ok(self.read(|file| {
            let mut scores = top(file, &board)?;
            let is_listed = |name: &str| scores.iter().any(|listed| listed.entry.name == name);
            if let Some(name) = name.map(clean_name).filter(|name| !is_listed(name)) {
                scores.extend(best_under(file, &board, &name)?);
            }
            let (earlier_date, later_date) = nearest_dates(file, &board)?;
            Ok(Listing {
                scores,
                other_versions: other_versions(file, &board)?,
                earlier_date,
                later_date,
                current: true,
                board,
            })
        })?)
    }

    /// The board's own, unless only others have entries. Then it is that of the latest entry.
    pub fn version_with_entries(&self, board: &Board) -> Result<String> {
        let query = "SELECT version FROM scores WHERE mode = ?1 AND rules = ?2 AND day = ?3
                     GROUP BY version ORDER BY version = ?4 DESC, max(id) DESC LIMIT 1";
        let found = self.read(|file| {
            file.query_row(query, key(board), |row| row.get(0))
                .optional()
        });
        Ok(found?.unwrap_or_else(|| board.version.clone()))
    }

    pub fn replay(&self, id: i64) -> Result<Vec<u8>> {
        let query = "SELECT bytes FROM scores LEFT JOIN replays USING (id) WHERE id = ?";
        match self.read(|file| file.query_row(query, [id], |row| row.get(0)).optional())? {
            Some(Some(bytes)) => Ok(bytes),
            Some(None) => bail!(
                "that replay is no longer kept; a board keeps those of its best {PLACES}, and a daily board for {DAILY_REPLAY_DAYS} days"
            ),
            None => bail!("there is no replay {id}"),
        }
    }

    /// Deletes the replays of old daily boards, and counts them. Their scores stay.
    pub fn prune(&self) -> Result<usize> {
        let query =
            "DELETE FROM replays WHERE id IN (SELECT id FROM scores WHERE day != '' AND day < ?)";
        let oldest_kept = Date::days_ago(DAILY_REPLAY_DAYS).to_string();
        Ok(self.write(|file| file.execute(query, [oldest_kept]))?)
    }
}

fn insert(
    file: &Connection,
    run: &VerifiedRun,
    name: &str,
    replay: &[u8],
) -> rusqlite::Result<Placing> {
    let ((mode, rules, day, version), score) = (key(&run.board), run.score.cast_signed());
    let added = file.execute(
        "INSERT OR IGNORE INTO scores (mode, rules, day, version, name, score, ticks, sent, bot, ending)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![mode, rules, day, version, name, score, run.ticks, Date::today().to_string(), run.by_bot, run.ending],
    )?;
    let (id, name): (i64, String) = file.query_row(
        &format!("SELECT id, name {ON_BOARD} AND ending = ?5"),
        params![mode, rules, day, version, run.ending],
        |row| row.try_into(),
    )?;
    if added > 0 {
        file.execute("INSERT INTO replays VALUES (?, ?)", params![id, replay])?;
        // Every score is kept, but only those on show keep their replays.
        file.execute(
            &format!("DELETE FROM replays WHERE id IN (SELECT id {ON_BOARD} {BEST_FIRST} LIMIT -1 OFFSET {PLACES})"),
            key(&run.board),
        )?;
    }
    Ok(Placing {
        mode: mode.to_owned(),
        rules: rules.to_owned(),
        name,
        score: run.score,
        place: place(file, &run.board, run.score, id)?,
        date: run.board.date.clone(),
    })
}

fn place(file: &Connection, board: &Board, score: u64, id: i64) -> rusqlite::Result<u64> {
    let (mode, rules, day, version) = key(board);
    let ahead: i64 = file.query_row(
        &format!("SELECT count(*) {ON_BOARD} AND (score > ?5 OR score = ?5 AND id < ?6)"),
        params![mode, rules, day, version, score.cast_signed(), id],
        |row| row.get(0),
    )?;
    Ok(ahead.cast_unsigned() + 1)
}

/// The query whose rows [`entry_and_replay`] reads.
fn select_entries(rest: &str) -> String {
    format!("SELECT id, name, score, ticks, sent, bot, {HAS_REPLAY} {ON_BOARD} {rest}")
}

/// With whether its replay is kept.
fn entry_and_replay(row: &Row) -> rusqlite::Result<(Entry, bool)> {
    let (id, name, score, ticks, date, bot, has_replay): (_, String, i64, _, _, _, _) =
        row.try_into()?;
    let entry = Entry {
        id,
        // Release 1 let hidden characters in.
        name: clean_name(&name),
        score: score.cast_unsigned(),
        ticks,
        date,
        bot,
    };
    Ok((entry, has_replay))
}

fn top(file: &Connection, board: &Board) -> rusqlite::Result<Vec<Standing>> {
    let mut statement = file.prepare(&select_entries(&format!("{BEST_FIRST} LIMIT {PLACES}")))?;
    let rows = statement.query_map(key(board), entry_and_replay)?;
    let standings = (1..).zip(rows).map(|(place, row)| {
        row.map(|(entry, has_replay)| Standing {
            place,
            has_replay,
            entry,
        })
    });
    standings.collect()
}

fn best_under(file: &Connection, board: &Board, name: &str) -> rusqlite::Result<Option<Standing>> {
    let (mode, rules, day, version) = key(board);
    let query = select_entries(&format!("AND name = ?5 {BEST_FIRST} LIMIT 1"));
    let found = file.query_row(&query, (mode, rules, day, version, name), entry_and_replay);
    let Some((entry, has_replay)) = found.optional()? else {
        return Ok(None);
    };
    Ok(Some(Standing {
        place: place(file, board, entry.score, entry.id)?,
        has_replay,
        entry,
    }))
}

fn other_versions(file: &Connection, board: &Board) -> rusqlite::Result<Vec<String>> {
    let query = "SELECT DISTINCT version FROM scores WHERE mode = ?1 AND rules = ?2 AND day = ?3 AND version != ?4";
    let mut statement = file.prepare(query)?;
    statement.query_map(key(board), |row| row.get(0))?.collect()
}

/// The days before and after the board's that have entries.
fn nearest_dates(
    file: &Connection,
    board: &Board,
) -> rusqlite::Result<(Option<String>, Option<String>)> {
    let (mode, rules, day, _) = key(board);
    let days = "FROM scores WHERE mode = ?1 AND rules = ?2 AND day";
    let query = format!("SELECT (SELECT max(day) {days} < ?3), (SELECT min(day) {days} > ?3)");
    file.query_row(&query, (mode, rules, day), |row| row.try_into())
}
