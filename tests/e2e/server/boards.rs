//! Sending a score and reading a board: the wait, the first release's messages, and other days.

use std::{
    net::TcpListener,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, UNIX_EPOCH},
};

use serde_json::json;
use tungstenite::Message;

use super::{Process, RELEASE, Server, record_game};
use crate::home::{Home, assert_refused};

/// In the protocol, a message begins with the number of its kind.
const TOP_V1: u8 = 0;
const SUBMIT_V1: u8 = 1;
const SUBMIT: u8 = 4;
const CHECKING: u8 = 4;
const ACCEPTED: u8 = 5;

fn encoded(fields: impl serde::Serialize) -> Vec<u8> {
    postcard::to_stdvec(&fields).unwrap()
}

fn days_ago(days: i64) -> String {
    let second = UNIX_EPOCH.elapsed().unwrap().as_secs() as i64 - days * 86_400;
    jiff::Timestamp::from_second(second).unwrap().to_string()[..10].to_owned()
}

/// Takes one question, and then leaves the talking to `answer`. Gives its address.
fn mock_server(answer: impl FnOnce(&mut dyn FnMut(&[u8])) + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        let mut socket = tungstenite::accept(listener.accept().unwrap().0).unwrap();
        socket.read().unwrap();
        answer(&mut |bytes| socket.send(Message::binary(bytes.to_vec())).unwrap());
        while socket.read().is_ok() {}
    });
    address
}

#[test]
fn a_client_waits_for_as_long_as_the_server_is_checking_and_not_through_silence() {
    let home = Home::new();
    record_game(&home, 3);
    let submit = |address| Process::start(&home, &format!("submit {address} 3.replay"));
    let ((began, has_begun), (finish, may_finish)) = (mpsc::channel(), mpsc::channel::<()>());
    let slow = submit(mock_server(move |send| {
        began.send(()).unwrap();
        while may_finish.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
            send(&[CHECKING]);
        }
        send(&encoded((
            ACCEPTED,
            "survival",
            "normal",
            "Ada",
            7_u64,
            2_u64,
            None::<&str>,
        )));
    }));
    has_begun.recv().unwrap();
    let silent = submit(mock_server(|_| {}));
    let stalled = submit(mock_server(|send| send(&[CHECKING])));

    let (is_ok, _, notes) = silent.finish();
    assert!(
        !is_ok && notes.contains("does not answer") && !notes.contains("checking"),
        "{notes}"
    );
    let (is_ok, _, notes) = stalled.finish();
    assert!(!is_ok && notes.contains("stopped answering"), "{notes}");
    drop(finish);
    let (is_ok, said, notes) = slow.finish();
    assert!(is_ok && notes.contains("is checking it"), "{notes}");
    assert_eq!(said, "Ada is number 2 on survival, normal, with 7\n");
}

#[test]
fn the_server_repeats_that_it_is_checking_but_never_to_the_first_release() {
    let home = Home::new();
    let (score, server) = (record_game(&home, 3), Server::start(&home, ""));
    let replay = std::fs::read(home.path("3.replay")).unwrap();
    let database = rusqlite::Connection::open(home.path("server.sqlite")).unwrap();
    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    let [mut old, mut new] = [SUBMIT_V1, SUBMIT].map(|kind| {
        let mut socket = server.socket("scores", RELEASE);
        socket.send(&encoded((kind, "Ada", &replay)));
        socket
    });
    assert_eq!([new.receive(), new.receive()], [[CHECKING]; 2]);
    database.execute_batch("ROLLBACK").unwrap();

    let placing = ("survival", "normal", "Ada", score, 1_u64);
    assert_eq!(old.receive(), encoded((SUBMIT_V1, placing)));
    let verdict = std::iter::repeat_with(|| new.receive()).find(|bytes| *bytes != [CHECKING]);
    assert_eq!(verdict, Some(encoded((ACCEPTED, placing, None::<&str>))));

    let listed = &server.json("/scores.json")["scores"][0];
    let (ticks, sent) = (
        listed["ticks"].as_u64().unwrap(),
        listed["date"].as_str().unwrap(),
    );
    let mut old = server.socket("scores", "0.1.0");
    assert_eq!(
        old.send(&encoded((TOP_V1, "survival", "normal"))).receive(),
        encoded((TOP_V1, vec![(1_i64, "Ada", score, ticks, sent, false)]))
    );
}

#[test]
fn a_late_challenge_goes_on_its_own_days_board_which_can_be_browsed() {
    let home = Home::new();
    let server = Server::start(&home, "");
    let [earlier, yesterday] = [4, 1].map(days_ago);
    let submit = |date: &str, name| {
        let seed = date.replace('-', "").parse().unwrap();
        record_game(&home, seed);
        format!("submit {} {seed}.replay --name {name}", server.url)
    };
    assert_eq!(home.json(&submit(&earlier, "Early"))["date"], earlier);
    let said = home.run(&submit(&yesterday, "Late"));
    let verdict = format!("Late is number 1 on survival, daily {yesterday}, with ");
    assert!(said.starts_with(&verdict), "{said}");

    let on_server = format!("scores --server {}", server.url);
    assert_eq!(home.json(&on_server)["scores"], json!([]));
    let listed = &home.json(&format!("{on_server} --date {yesterday}"))["scores"];
    assert_eq!(
        json!([listed[0]["name"], listed[0]["date"], listed[1]]),
        json!(["Late", yesterday, null])
    );

    assert_eq!(
        server.json("/scores.json?rules=daily")["earlier_date"],
        yesterday
    );
    let board = server.json(&format!("/scores.json?rules=daily&date={earlier}"));
    assert_eq!(
        json!([
            board["scores"][0]["name"],
            board["earlier_date"],
            board["later_date"]
        ]),
        json!(["Early", null, yesterday])
    );
    let (_, page) = server.get(&format!("/scores?rules=daily&date={yesterday}"));
    let link = format!(r#"date={earlier}" rel="prev""#);
    assert!(page.contains("Late") && page.contains(&link), "{page}");

    let (status, words) = server.get("/scores?rules=daily&date=2026-02-30");
    assert!(status == 404 && words.contains("YYYY-MM-DD"), "{words}");
    assert_refused(&mut home.command("scores --date monday"), 2, "YYYY-MM-DD");
}

#[test]
fn an_old_daily_board_keeps_its_scores_and_loses_its_replays() {
    let home = Home::new();
    let server = Server::start(&home, "");
    (1..=3).for_each(|seed| server.submit_game(&home, seed));
    drop(server);
    let [old, recent] = [31, 29].map(days_ago);
    let database = rusqlite::Connection::open(home.path("server.sqlite")).unwrap();
    for (id, day) in [(1, &old), (2, &recent)] {
        let change = "UPDATE scores SET rules = 'daily', day = ? WHERE id = ?";
        database.execute(change, (day, id)).unwrap();
    }

    let server = Server::start(&home, "");
    server.until_logged("replays_pruned", 1);
    let (status, words) = server.get("/replays/1");
    assert!(status == 404 && words.contains("for 30 days"), "{words}");
    assert_eq!(
        ["/replays/2", "/replays/3"].map(|path| server.get(path).0),
        [200; 2]
    );
    let board = format!("?rules=daily&date={old}");
    let entry = &server.json(&format!("/scores.json{board}"))["scores"][0];
    assert_eq!(json!([entry["id"], entry["has_replay"]]), json!([1, false]));
    let (_, page) = server.get(&format!("/scores{board}"));
    assert!(
        page.contains("Not kept") && !page.contains("replays/1"),
        "{page}"
    );
}

#[test]
fn a_retuned_board_keeps_its_old_entries_and_each_release_is_shown_its_own() {
    let home = Home::new();
    let server = Server::start(&home, "");
    let old = include_bytes!("../../release-1/survival-random.replay");
    std::fs::write(home.path("old.replay"), old).unwrap();
    home.run(&format!("submit {} old.replay --name Old", server.url));
    let shown = || {
        let board = server.json("/scores.json");
        let listed = &home.json(&format!("scores survival --server {}", server.url))["scores"];
        assert_eq!(
            json!([listed[0]["name"], listed[0]["current"], listed[1]]),
            json!([board["scores"][0]["name"], board["current"], null])
        );
        json!([
            board["scores"][0]["name"],
            board["current"],
            board["other_versions"]
        ])
    };
    assert_eq!(shown(), json!(["Old", false, []]));
    assert!(server.get("/scores").1.contains("under other rules"));

    // What the first release's server called this board.
    let version = "2ba0b59bb6f48b9f";
    server.submit_game(&home, 1);
    assert_eq!(shown(), json!(["Watchman", true, [version]]));
    let kept = &server.json(&format!("/scores.json?version={version}"))["scores"][0];
    let [score, ticks] = ["score", "ticks"].map(|field| kept[field].as_u64().unwrap());
    let entry = (
        1_i64,
        "Old",
        score,
        ticks,
        kept["date"].as_str().unwrap(),
        false,
    );
    let mut client = server.socket("scores", "0.1.0");
    assert_eq!(
        client
            .send(&encoded((TOP_V1, "survival", "normal")))
            .receive(),
        encoded((TOP_V1, vec![entry]))
    );
}

#[test]
fn a_twisted_daily_is_verified_and_goes_on_its_days_board() {
    let home = Home::new();
    let server = Server::start(&home, "");
    let game = home.json("run survival --daily --record daily.replay");
    let placed = home.json(&format!("submit {} daily.replay", server.url));
    let date = placed["date"].as_str().unwrap();
    assert_eq!(date.replace('-', ""), game["seed"].to_string());
    let board = server.json(&format!("/scores.json?rules=daily&date={date}"));
    assert_eq!(
        json!([board["scores"][0]["score"], board["current"]]),
        json!([game["score"], true])
    );
}
