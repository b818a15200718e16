//! The server's file: backing it up, and damage to it.

use std::{
    fs::{self, OpenOptions},
    os::unix::fs::FileExt,
    process::Command,
    thread,
};

use rusqlite::Connection;

use super::{Server, documented, record_game};
use crate::home::{Home, assert_refused};

/// Of a file that must be sound.
fn count_scores(home: &Home, file: &str) -> i64 {
    let copy = Connection::open(home.path(file)).unwrap();
    let finding = copy.query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0));
    assert_eq!(finding.unwrap(), "ok");
    let count = "SELECT count(*) FROM scores JOIN replays USING (id)";
    copy.query_row(count, [], |row| row.get(0)).unwrap()
}

fn back_up(home: &Home, command: &str) -> i64 {
    let _ = fs::remove_file(home.path("backup.sqlite"));
    let mut shell = Command::new("sh");
    let ran = shell
        .args(["-c", command])
        .current_dir(home.path(""))
        .output()
        .unwrap();
    assert!(ran.status.success() && ran.stderr.is_empty(), "{ran:?}");
    count_scores(home, "backup.sqlite")
}

fn backup_commands() -> [String; 2] {
    let mut blocks = documented("sh").into_iter();
    let today = blocks.find(|block| block.starts_with("sqlite3")).unwrap();
    let first_release = "sqlite3 server.sqlite '.backup backup.sqlite'";
    [today, first_release].map(str::to_owned)
}

#[test]
fn the_documented_backup_works_every_time_while_scores_arrive() {
    let home = Home::new();
    let server = Server::start(&home, "");
    thread::scope(|scope| {
        let (home, server) = (&home, &server);
        let senders = [0..12, 12..24].map(|seeds| {
            scope.spawn(move || seeds.for_each(|seed| server.submit_game(home, seed)))
        });
        let mut rounds = 0;
        while rounds < 20 || senders.iter().any(|sender| !sender.is_finished()) {
            for command in backup_commands() {
                let accepted = server.logged("score_accepted").len() as i64;
                assert!(back_up(home, &command) >= accepted);
            }
            rounds += 1;
        }
    });
    back_up(&home, &backup_commands()[0]);
    let restored = Server::start(&home, "--database backup.sqlite");
    assert_eq!(restored.json("/scores.json"), server.json("/scores.json"));
}

#[test]
fn a_backup_and_a_write_never_wait_for_each_other() {
    let home = Home::new();
    let server = Server::start(&home, "");
    let other = Connection::open(home.path("server.sqlite")).unwrap();
    other.execute_batch("BEGIN").unwrap();
    other
        .query_row("SELECT count(*) FROM scores", [], |_| Ok(()))
        .unwrap();
    server.submit_game(&home, 1);
    other
        .execute_batch("ROLLBACK; BEGIN EXCLUSIVE; DELETE FROM scores")
        .unwrap();
    assert_eq!(
        backup_commands().map(|command| back_up(&home, &command)),
        [1; 2]
    );
}

#[test]
fn a_stopped_server_leaves_one_file_that_holds_everything() {
    let home = Home::new();
    let mut server = Server::start(&home, "");
    server.submit_game(&home, 1);
    server.stop();
    assert!(!home.path("server.sqlite-wal").exists());
    assert_eq!(count_scores(&home, "server.sqlite"), 1);
}

fn overwrite(home: &Home, offset: u64, length: usize) {
    let file = OpenOptions::new()
        .write(true)
        .open(home.path("server.sqlite"));
    file.unwrap()
        .write_all_at(&vec![0xa5; length], offset)
        .unwrap();
}

fn assert_unhealthy(server: &Server, words: &str) {
    server.until_logged("database_failed", 1);
    let (status, health) = server.get("/health");
    assert!(
        status == 503 && health.contains(r#""status":"database_failed""#) && health.contains(words),
        "{health}"
    );
}

#[test]
fn a_database_that_is_damaged_or_deleted_in_use_is_the_servers_fault_and_is_reported() {
    let damage = |home: &Home| overwrite(home, 4096, 1 << 16);
    let delete = |home: &Home| fs::remove_file(home.path("server.sqlite")).unwrap();
    for ruin in [damage, delete] {
        let home = Home::new();
        let server = Server::start(&home, "");
        server.submit_game(&home, 1);
        assert_eq!(server.get("/scores").0, 200);
        // Pages that are still in the log would hide the damage for a while.
        let other = Connection::open(home.path("server.sqlite")).unwrap();
        other
            .execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")
            .unwrap();
        drop(other);
        ruin(&home);
        assert_eq!(server.get("/health").0, 503);
        for path in ["/scores", "/scores.json", "/replays/1"] {
            let (status, words) = server.get(path);
            assert!(
                status == 500 && words.contains("database failed"),
                "{path}: {words}"
            );
        }
        record_game(&home, 2);
        let mut submit = home.command(&format!("submit {} 2.replay", server.url));
        assert_refused(&mut submit, 1, "the server's database failed");
        assert_unhealthy(&server, "the server's database failed");
    }
}

#[test]
fn damage_that_no_request_has_met_is_found_at_the_start() {
    let home = Home::new();
    home.write(
        "server.sqlite",
        include_bytes!("../../samples/server-v1.sqlite"),
    );
    let query = "SELECT (rootpage - 1) * page_size FROM sqlite_schema, pragma_page_size WHERE name = 'sqlite_sequence'";
    let offset: i64 = Connection::open(home.path("server.sqlite"))
        .and_then(|file| file.query_row(query, [], |row| row.get(0)))
        .unwrap();
    overwrite(&home, offset as u64, 512);
    let server = Server::start(&home, "");
    assert_unhealthy(&server, "the server's database failed");
    assert_eq!(server.json("/scores.json")["scores"][0]["name"], "Zoë");
}
