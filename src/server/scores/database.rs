//! The SQLite file. `docs/formats.md` describes it.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::verify::{Board, VerifiedRun};
use crate::{
    files::{clean_name, disk},
    net::{Entry, Placing},
    play::Date,
    server::limits::PLACES,
};

const VERSION: i64 = 1;
/// "BooS".
const APPLICATION: i64 = 0x426f_6f53;
const SCHEMA: &str = "
    CREATE TABLE scores (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        mode TEXT NOT NULL, rules TEXT NOT NULL, day TEXT NOT NULL, version TEXT NOT NULL,
        name TEXT NOT NULL, score INTEGER NOT NULL, ticks INTEGER NOT NULL,
        sent TEXT NOT NULL, bot INTEGER NOT NULL, ending TEXT NOT NULL,
        UNIQUE (mode, rules, day, version, ending)
    ) STRICT;
    CREATE INDEX ranking ON scores (mode, rules, day, version, score DESC, id);
    CREATE TABLE replays (
        id INTEGER PRIMARY KEY REFERENCES scores ON DELETE CASCADE, bytes BLOB NOT NULL
    ) STRICT;";
const ON_BOARD: &str = "FROM scores WHERE mode = ?1 AND rules = ?2 AND day = ?3 AND version = ?4";

pub struct Database(Connection);

/// Not a context, since SQLite's errors repeat themselves in their causes.
fn failed(error: rusqlite::Error) -> anyhow::Error {
    anyhow!("the server's database failed: {error}")
}

fn key(board: &Board) -> (&str, &str, &str, &str) {
    let day = board.date.as_deref().unwrap_or_default();
    (board.mode, board.rules, day, &board.version)
}

impl Database {
    pub fn open(path: &Path) -> Result<Self> {
        if let Some(folder) = path.parent() {
            disk::create_folder(folder)?;
        }
        let place = path.display();
        let unusable = |error: rusqlite::Error| anyhow!("cannot open {place}: {error}");
        let connection = Connection::open(path).map_err(unusable)?;
        let number = |query| {
            let row = connection.query_row(query, [], |row| row.get::<_, i64>(0));
            row.map_err(unusable)
        };
        let execute = |batch: &str| connection.execute_batch(batch).map_err(unusable);
        let is_new = number("SELECT count(*) FROM sqlite_schema")? == 0;
        let version = number("PRAGMA user_version")?;
        ensure!(
            is_new || number("PRAGMA application_id")? == APPLICATION,
            "{place} is not a Boo server's database; name another with --database"
        );
        ensure!(
            version <= VERSION,
            "{place} is from a newer Boo (format {version}, and this one reads up to {VERSION}); it was left untouched"
        );
        // With this, a commit has reached the disk when it returns.
        execute("PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON;")?;
        if is_new {
            let marks =
                format!("PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION};");
            execute(&format!("BEGIN; {SCHEMA} {marks} COMMIT;"))?;
        }
        Ok(Self(connection))
    }

    /// A game that is there already stays under its first name.
    pub fn add(&mut self, run: &VerifiedRun, name: &str, replay: &[u8]) -> Result<Placing> {
        let name = Some(clean_name(name)).filter(|name| !name.is_empty());
        let name = name.context("the name is empty; give one of 1 to 12 characters")?;
        self.insert(run, &name, replay).map_err(failed)
    }

    fn insert(
        &mut self,
        run: &VerifiedRun,
        name: &str,
        replay: &[u8],
    ) -> rusqlite::Result<Placing> {
        let ((mode, rules, day, version), score) = (key(&run.board), run.score.cast_signed());
        let change = self.0.transaction()?;
        let added = change.execute(
            "INSERT OR IGNORE INTO scores (mode, rules, day, version, name, score, ticks, sent, bot, ending)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![mode, rules, day, version, name, score, run.ticks, Date::today().to_string(), run.by_bot, run.ending],
        )?;
        let (id, name): (i64, String) = change.query_row(
            &format!("SELECT id, name {ON_BOARD} AND ending = ?5"),
            params![mode, rules, day, version, run.ending],
            |row| row.try_into(),
        )?;
        if added > 0 {
            change.execute("INSERT INTO replays VALUES (?, ?)", params![id, replay])?;
            // Every score is kept, but only those on show keep their replays.
            change.execute(
                &format!("DELETE FROM replays WHERE id IN (SELECT id {ON_BOARD} ORDER BY score DESC, id LIMIT -1 OFFSET {PLACES})"),
                key(&run.board),
            )?;
        }
        let ahead: i64 = change.query_row(
            &format!("SELECT count(*) {ON_BOARD} AND (score > ?5 OR score = ?5 AND id < ?6)"),
            params![mode, rules, day, version, score, id],
            |row| row.get(0),
        )?;
        change.commit()?;
        Ok(Placing {
            mode: mode.to_owned(),
            rules: rules.to_owned(),
            name,
            score: run.score,
            place: ahead as u64 + 1,
        })
    }

    pub fn top(&self, board: &Board) -> Result<Vec<Entry>> {
        let query = format!(
            "SELECT id, name, score, ticks, sent, bot {ON_BOARD} ORDER BY score DESC, id LIMIT {PLACES}"
        );
        self.rows(&query, board, |row| {
            let (id, name, score, ticks, date, bot): (_, _, i64, _, _, _) = row.try_into()?;
            Ok(Entry {
                id,
                name,
                score: score.cast_unsigned(),
                ticks,
                date,
                bot,
            })
        })
    }

    pub fn other_versions(&self, board: &Board) -> Result<Vec<String>> {
        let query = "SELECT DISTINCT version FROM scores WHERE mode = ?1 AND rules = ?2 AND day = ?3 AND version != ?4";
        self.rows(query, board, |row| row.get(0))
    }

    fn rows<Item>(
        &self,
        query: &str,
        board: &Board,
        item: impl Fn(&Row) -> rusqlite::Result<Item>,
    ) -> Result<Vec<Item>> {
        let mut statement = self.0.prepare(query).map_err(failed)?;
        let rows = statement.query_map(key(board), item);
        rows.and_then(Iterator::collect).map_err(failed)
    }

    pub fn replay(&self, id: i64) -> Result<Vec<u8>> {
        let query = "SELECT bytes FROM replays WHERE id = ?";
        let found = self.0.query_row(query, [id], |row| row.get(0));
        found.optional().map_err(failed)?.with_context(|| {
            format!("there is no replay {id}; a board keeps those of its best {PLACES}")
        })
    }
}
