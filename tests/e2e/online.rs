//! The real server and real clients, on loopback.

use std::{
    io::{BufRead, BufReader},
    net::TcpListener,
    process::Command,
};

use serde_json::Value;

use crate::home::{Home, assert_refused};
use crate::server::{Process, Proxy, Server, wait_until};

const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// A request to join a room of blast as "R", in the protocol's own bytes.
const JOIN: &[u8] = b"\x00\x01R\x05blast\x00\x00";

fn with_short_rounds() -> (Home, Server) {
    let home = Home::new();
    home.write(
        "short.toml",
        include_str!("../samples/short-blast-rules.toml"),
    );
    let server = Server::start(&home, "--rules blast=short.toml");
    (home, server)
}

fn bot(home: &Home, url: &str, options: &str) -> Process {
    Process::start(
        home,
        &format!("join {url} --bot --headless --json {options}"),
    )
}

/// Asserts that all saw the same end, and gives what each wrote to standard error.
fn assert_one_end(clients: [Process; 4]) -> [String; 4] {
    let finished = clients.map(Process::finish);
    assert!(finished.iter().all(|(is_ok, ..)| *is_ok), "{finished:?}");
    let ends = finished
        .each_ref()
        .map(|(_, json, _)| serde_json::from_str::<Value>(json).unwrap());
    for end in &ends {
        assert_eq!(
            [&end["hash"], &end["ticks"]],
            [&ends[0]["hash"], &ends[0]["ticks"]]
        );
        assert!(
            end["outcome"] == "won" || end["outcome"] == "lost",
            "{}",
            end["outcome"]
        );
    }
    let winners = ends.iter().filter(|end| end["outcome"] == "won").count();
    assert_eq!(winners, usize::from(!ends[0]["winner"].is_null()));
    finished.map(|(.., notes)| notes)
}

#[test]
fn two_rooms_play_at_once_each_to_one_end_and_then_go_away() {
    let (home, server) = with_short_rounds();
    let private = ["--room den", "--room DEN", "--room den", "--room Den"]
        .map(|room| bot(&home, &server.url, room));
    let public = [(); 4].map(|()| bot(&home, &server.url, ""));
    server.until_logged("game_started", 2);
    assert_refused(
        &mut home.command(&format!("join {}/?room=den --headless", server.url)),
        1,
        "room DEN is full",
    );
    assert_one_end(private);
    assert_one_end(public);
    wait_until("the rooms to close", || {
        server.json("/health")["rooms"] == 0
    });
    assert_eq!(server.logged("diverged"), [] as [Value; 0]);
}

#[test]
fn through_delay_and_a_cut_connection_all_still_end_on_one_hash() {
    let (home, server) = with_short_rounds();
    let proxy = Proxy::to(&server);
    let clients = [(); 4].map(|()| bot(&home, &proxy.url, "--room far"));
    wait_until("the game", || {
        server.json("/health")["ticks"].as_u64() > Some(60)
    });
    proxy.cut_first();
    assert_eq!(
        assert_one_end(clients)
            .iter()
            .filter(|notes| notes.contains("back in the room"))
            .count(),
        1
    );
}

/// Four copies that share a data folder and a name, once each knows that the game is on.
fn four_playing(home: &Home, url: &str, options: &str) -> [Process; 4] {
    let clients = [(); 4].map(|()| bot(home, url, options));
    wait_until("four tickets", || {
        let files = std::fs::read_dir(home.path("seats")).into_iter().flatten();
        let tickets = files.filter_map(|file| std::fs::read_to_string(file.ok()?.path()).ok());
        tickets
            .filter(|it| it.contains(r#""is_playing":true"#))
            .count()
            == 4
    });
    clients
}

fn first_note(client: &mut Process) -> String {
    let notes = BufReader::new(client.0.stderr.as_mut().unwrap());
    notes.lines().next().unwrap().unwrap()
}

#[test]
fn after_a_crash_the_same_command_regains_its_seat_and_no_newcomer_gets_it() {
    for options in ["--room den", ""] {
        let (home, elsewhere) = (Home::new(), Home::new());
        let server = Server::start(&home, "");
        let [crashed, _second, _third, _fourth] = four_playing(&home, &server.url, options);
        server.until_logged("room_opened", 1);
        let opened = server.logged("room_opened");
        let room = opened[0]["room"].as_str().unwrap();
        let join = format!("join {} --headless --room {room}", server.url);
        assert_refused(&mut home.command(&join), 1, "is full");

        drop(crashed);
        wait_until("the server to notice", || {
            server.json("/health")["connections"].as_u64() <= Some(4)
        });
        assert_refused(&mut elsewhere.command(&join), 1, "is full");
        assert_refused(home.command(&join).args(["--name", "Cat"]), 1, "is full");
        let mut again = bot(&home, &server.url, options);
        assert_eq!(
            first_note(&mut again),
            format!("boo: room {room} has 4 of 4 players")
        );
        wait_until("the seat to be regained", || {
            server
                .logged("joined")
                .iter()
                .any(|line| line["again"] == true)
        });
    }
}

#[test]
fn whoever_comes_back_in_time_sees_the_end_and_whoever_comes_too_late_is_told() {
    let (home, server) = with_short_rounds();
    let [late, later, crashed, fourth] = four_playing(&home, &server.url, "--room den");
    drop([late, later, crashed]);
    let again = bot(&home, &server.url, "--room den");
    let ends = [again, fourth].map(|client| {
        let (is_ok, json, notes) = client.finish();
        assert!(is_ok, "{notes}");
        serde_json::from_str::<Value>(&json).unwrap()["hash"].clone()
    });
    assert!(ends[0].is_string() && ends[0] == ends[1]);
    assert_eq!(std::fs::read_dir(home.path("seats")).unwrap().count(), 2);

    server.until_logged("room_closed", 1);
    let _waiting = ["Room DEN closed", "The game ended"].map(|what| {
        let mut client = bot(&home, &server.url, "--room den");
        let note = first_note(&mut client);
        assert!(
            note.contains(&format!("{what} while you were away")),
            "{note}"
        );
        client
    });
}

#[test]
fn a_link_to_an_empty_room_opens_it_for_the_links_mode_and_says_so() {
    let home = Home::new();
    let server = Server::start(&home, "");
    let link = format!("{}/?room=attic&mode=mansion", server.url);
    let note = first_note(&mut bot(&home, &link, ""));
    assert!(note.contains("No room ATTIC was open"), "{note}");
    server.until_logged("room_opened", 1);
    assert_eq!(server.logged("room_opened")[0]["mode"], "mansion");
}

#[test]
fn what_is_past_a_limit_or_from_another_release_is_told_why() {
    let home = Home::new();
    let server = Server::start(&home, "--max-rooms 1 --max-mansion-rooms 0");
    let assert_says = |words: String, expected: &str| assert!(words.contains(expected), "{words}");
    for route in ["room", "scores"] {
        assert_says(
            server.socket(route, "0.0.1").refusal(),
            &format!("runs Boo {RELEASE}, and the game is release \"0.0.1\""),
        );
        assert_says(
            server.socket(route, RELEASE).send(&[0xff; 20]).refusal(),
            "same release",
        );
    }
    assert_says(
        server.socket("room", RELEASE).send(&[0; 2000]).refusal(),
        "limit of 1024 bytes",
    );
    assert_says(
        server
            .socket("scores", RELEASE)
            .send(&vec![0; 1_050_000])
            .refusal(),
        "over the limit",
    );
    let mut chatterbox = server.socket("room", RELEASE);
    for _ in 0..2000 {
        chatterbox.send(JOIN);
    }
    assert_says(chatterbox.refusal(), "100 a second");

    wait_until("its room to close", || server.json("/health")["rooms"] == 0);
    let _waiting = bot(&home, &server.url, "--room one");
    server.until_logged("room_opened", 2);
    for (options, words) in [
        ("--room two", "blast (its limit is 1)"),
        ("--mode mansion", "mansion (its limit is 0)"),
    ] {
        assert_refused(
            &mut home.command(&format!("join {} --headless {options}", server.url)),
            1,
            words,
        );
    }

    let server = Server::start(&home, "--max-connections 1");
    let _first = server.socket("room", RELEASE);
    assert_says(
        server.socket("room", RELEASE).refusal(),
        "full, at 1 connections",
    );
    assert_eq!(server.json("/health")["status"], "ok");

    home.write("horde.toml", "[spawns]\nmax_boos = 5000");
    assert_refused(
        &mut home.command("serve --rules mansion=horde.toml"),
        1,
        "limit is 2000",
    );
    assert_refused(
        &mut home.command("serve --rules maze=classic"),
        2,
        "rooms do not play",
    );
    assert_refused(
        &mut home.command(&format!("serve --bind {}", server.host())),
        1,
        "cannot listen",
    );
    let nobody = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    assert_refused(
        &mut home.command(&format!("join {nobody} --headless")),
        1,
        "cannot reach",
    );
}

#[test]
fn only_what_is_in_the_web_folder_is_served() {
    let home = Home::new();
    std::fs::create_dir_all(home.path("site/v1")).unwrap();
    home.write(
        "site/index.html",
        r#"<meta name="boo-server" content="" />"#,
    );
    home.write("site/v1/main.js", "code");
    for name in ["secret", "site/.hidden"] {
        home.write(name, "private");
    }
    std::os::unix::fs::symlink(home.path("secret"), home.path("site/link")).unwrap();
    std::os::unix::fs::symlink(home.path(""), home.path("site/up")).unwrap();
    let server = Server::start(&home, "--web site");
    assert_eq!(server.get("/v1/main.js?x"), (200, "code".to_owned()));
    assert!(server.get("/?room=A").1.contains(r#"content=".""#));
    for path in [
        "/../secret",
        "/%2e%2e/secret",
        "/v1/..%2f..%2fsecret",
        "//etc/passwd",
        "/link",
        "/up/secret",
        "/.hidden",
        "/v1/",
    ] {
        assert_eq!(server.get(path).0, 404, "{path}");
    }
    assert_refused(&mut home.command("serve --web nowhere"), 1, "no index.html");
}

#[test]
fn a_file_has_its_type_and_is_sent_gzipped_or_not_again() {
    let home = Home::new();
    std::fs::create_dir(home.path("site")).unwrap();
    let types = [
        ("index.html", "text/html; charset=utf-8"),
        ("main.js", "text/javascript; charset=utf-8"),
        ("boo.wasm", "application/wasm"),
        ("boo.webmanifest", "application/manifest+json"),
    ];
    for (name, _) in types {
        home.write(&format!("site/{name}"), name.repeat(1000));
    }
    let server = Server::start(&home, "--web site");
    for (name, media_type) in types {
        let (head, body) = server.get_with(&format!("/{name}"), "accept-encoding: gzip");
        let header = |name: &str| head.lines().find_map(|line| line.strip_prefix(name));
        assert_eq!(header("content-type: "), Some(media_type));
        assert!(header("content-encoding: ") == Some("gzip") && body.len() < 1000);
        let cached = format!("if-none-match: {}", header("etag: ").unwrap());
        let (head, _) = server.get_with(&format!("/{name}"), &cached);
        assert!(head.starts_with("HTTP/1.1 304"), "{head}");
    }
}

#[test]
fn an_accepted_score_survives_a_kill_and_its_name_stays_text() {
    let home = Home::new();
    let run = home.json("run survival --seed 3 --record game.replay");
    let server = Server::start(&home, "");
    let placed = home.json(&format!("submit {} game.replay --name <i>&\"é", server.url));
    assert_eq!(
        (&placed["score"], &placed["place"]),
        (&run["score"], &1.into())
    );
    drop(server);

    let server = Server::start(&home, "");
    let listed = &server.json("/scores.json?mode=survival&rules=normal")["scores"][0];
    assert_eq!(
        (&listed["name"], &listed["score"]),
        (&"<i>&\"é".into(), &run["score"])
    );
    let (_, page) = server.get("/scores");
    assert!(
        page.contains("&#60;i&#62;&#38;&#34;é") && !page.contains("<i>"),
        "{page}"
    );
    assert!(
        !server
            .get("/scores?rules=daily&date=%3Ci%3E")
            .1
            .contains("<i>")
    );
    assert_eq!(server.get("/scores?mode=none").0, 404);
    assert!(
        server
            .get(&format!("/replays/{}", listed["id"]))
            .1
            .starts_with("BOOREPLAY")
    );
    assert_eq!(
        home.json(&format!("scores --server {}", server.url))["scores"][0]["name"],
        listed["name"]
    );

    home.run("run survival --rules easy --boos 9 --record other.replay");
    assert_refused(
        &mut home.command(&format!("submit {} other.replay", server.url)),
        1,
        "extra boos",
    );
}

#[test]
fn a_stopped_server_tells_its_players_and_exits_cleanly() {
    let home = Home::new();
    let mut server = Server::start(&home, "");
    let client = bot(&home, &server.url, "");
    server.until_logged("joined", 1);
    Command::new("kill")
        .arg(server.process.0.id().to_string())
        .status()
        .unwrap();
    let (is_ok, _, complaint) = client.finish();
    assert!(!is_ok && complaint.contains("shutting down"), "{complaint}");
    assert!(server.process.0.wait().unwrap().success());
    assert_eq!(server.logged("stopped").len(), 1);
}

#[test]
fn a_client_speaks_wss_to_a_proxy_whose_certificate_it_trusts_and_to_no_other() {
    let home = Home::new();
    let server = Server::start(&home, "");
    let made = Command::new("openssl")
        .args("req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem".split(' '))
        .args(["-subj", "/CN=boo", "-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"])
        .current_dir(home.path(""))
        .output();
    assert!(
        made.expect("openssl is missing: run scripts/test")
            .status
            .success()
    );
    let address = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let listen = format!(
        "OPENSSL-LISTEN:{},bind=127.0.0.1,reuseaddr,fork,cert=cert.pem,key=key.pem,verify=0",
        address.port()
    );
    let mut proxy = Command::new("socat");
    proxy
        .args([listen, format!("TCP:{}", server.host())])
        .current_dir(home.path(""))
        .stderr(std::process::Stdio::null());
    let _proxy = Process(proxy.spawn().expect("socat is missing: run scripts/test"));
    wait_until("the proxy", || {
        std::net::TcpStream::connect(address).is_ok()
    });

    home.run("run survival --seed 3 --record game.replay");
    let mut submit = home.command(&format!("submit https://{address} game.replay"));
    assert_refused(submit.env_remove("SSL_CERT_FILE"), 1, "certificate");
    let trusting = submit
        .env("SSL_CERT_FILE", home.path("cert.pem"))
        .output()
        .unwrap();
    assert!(
        String::from_utf8_lossy(&trusting.stdout).contains("is number 1"),
        "{trusting:?}"
    );
}
