//! The SQLite file, and whether it is sound. `docs/formats.md` describes it.

use std::{
    path::{Path, PathBuf},
    sync::Mutex,
    time::Duration,
};

use anyhow::{Result, anyhow, ensure};
use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, TransactionBehavior};
use tracing::{error, info};

use crate::{
    files::disk,
    server::{limits::DATABASE_LOCK, locked},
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
/// With the first, a commit has reached the disk when it returns.
const WRITING: &str = "PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON;";

/// The server's fault, and not that of whoever asked.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the server's database failed: {0}")]
pub struct Failure(String);

/// Each use opens the file anew, so that no cache hides one that is damaged or has gone.
pub struct Database {
    path: PathBuf,
    /// The last connection to close locks everyone out while it tidies up, a backup included. This
    /// one is there so that no other is the last.
    idle: Mutex<Option<Connection>>,
    /// The latest, until a check is passed.
    failure: Mutex<Option<Failure>>,
}

impl Database {
    pub fn open(path: &Path) -> Result<Self> {
        if let Some(folder) = path.parent() {
            disk::create_folder(folder)?;
        }
        let place = path.display();
        // SQLite would give each connection a memory of its own.
        let path = match path.to_str() {
            Some(":memory:") => "file:/boo?vfs=memdb".into(),
            _ => path.to_owned(),
        };
        let unusable = |error: rusqlite::Error| anyhow!("cannot open {place}: {error}");
        let connection = Connection::open(&path).map_err(unusable)?;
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
        if is_new {
            let marks =
                format!("PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION};");
            execute(&format!("{WRITING} BEGIN; {SCHEMA} {marks} COMMIT;"))?;
        }
        // With a write-ahead log, a backup and a new score never wait for each other. A connection
        // joins the log at its next read.
        execute("PRAGMA journal_mode = WAL")?;
        number("SELECT count(*) FROM sqlite_schema")?;
        Ok(Self {
            path,
            idle: Mutex::new(Some(connection)),
            failure: Mutex::default(),
        })
    }

    /// Leaves the one file, with no log beside it.
    pub fn close(&self) {
        locked(&self.idle).take();
    }

    /// All that `find` reads is of one moment.
    pub fn read<Found>(
        &self,
        find: impl FnOnce(&Transaction) -> rusqlite::Result<Found>,
    ) -> Result<Found, Failure> {
        self.connected(|connection| find(&connection.transaction()?))
    }

    pub fn write<Made>(
        &self,
        change: impl FnOnce(&Transaction) -> rusqlite::Result<Made>,
    ) -> Result<Made, Failure> {
        self.connected(|connection| {
            connection.busy_timeout(DATABASE_LOCK)?;
            connection.execute_batch(WRITING)?;
            let transaction =
                connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let made = change(&transaction)?;
            transaction.commit()?;
            // Unless someone is reading, the file alone then holds everything, even after a kill.
            connection.busy_timeout(Duration::ZERO)?;
            if let Err(error) = connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)") {
                self.fail(error.to_string());
            }
            Ok(made)
        })
    }

    fn connected<Done>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<Done>,
    ) -> Result<Done, Failure> {
        let flags = OpenFlags::default().difference(OpenFlags::SQLITE_OPEN_CREATE);
        let done = Connection::open_with_flags(&self.path, flags)
            .and_then(|mut connection| work(&mut connection));
        done.map_err(|error| {
            self.fail(match error.sqlite_error_code() {
                // SQLite's own words would tell every visitor the path.
                Some(ErrorCode::CannotOpen) => "its file cannot be opened".to_owned(),
                _ => error.to_string(),
            })
        })
    }

    fn fail(&self, why: String) -> Failure {
        error!(event = "database_failed", why, file = %self.path.display());
        locked(&self.failure).insert(Failure(why)).clone()
    }

    pub fn failure(&self) -> Option<Failure> {
        locked(&self.failure).clone()
    }

    /// Quick at any size: the failure that stands, or else one that a first read meets.
    pub fn probe(&self) -> Result<(), Failure> {
        match self.failure() {
            Some(failure) => Err(failure),
            None => self.read(touch_tables),
        }
    }

    /// Reads the whole file, and writes to it. Only this ends a failure.
    pub fn check(&self) -> Result<(), Failure> {
        let had_failed = self.failure().is_some();
        let finding: String =
            self.read(|file| file.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)))?;
        if finding != "ok" {
            let finding = finding.lines().last().unwrap_or_default();
            return Err(self.fail(format!("it is damaged ({finding})")));
        }
        // An emptied file has no damage to find.
        self.read(touch_tables)?;
        self.write(|file| file.pragma_update(None, "application_id", APPLICATION))?;
        if had_failed {
            locked(&self.failure).take();
            info!(event = "database_recovered");
        }
        Ok(())
    }
}

fn touch_tables(file: &Transaction) -> rusqlite::Result<()> {
    let query = "SELECT (SELECT max(id) FROM scores), (SELECT max(id) FROM replays)";
    file.query_row(query, [], |_| Ok(()))
}
