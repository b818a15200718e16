//! Running a server as the manual says: under `nohup`, and behind nginx.

use std::{
    env,
    net::{TcpListener, TcpStream},
    path::PathBuf,
    process::Command,
};

use serde_json::Value;

use super::{Process, Server, documented, record_game, wait_until};
use crate::home::Home;

#[test]
fn under_nohup_the_server_outlives_its_terminal() {
    let home = Home::new();
    let mut nohup = Command::new("nohup");
    nohup
        .args([env!("CARGO_BIN_EXE_boo"), "serve", "--bind", "127.0.0.1:0"])
        .env("BOO_HOME", home.path(""))
        .current_dir(home.path(""));
    let mut server = Server::start_by(&home, nohup);
    server.signal("HUP");
    server.submit_game(&home, 1);
    assert_eq!(server.json("/health")["status"], "ok");
    server.stop();
}

/// Where `scripts/test` unpacks it, or else the system's.
fn nginx() -> Command {
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let cache = cache.unwrap_or_else(|| env::home_dir().unwrap_or_default().join(".cache"));
    let places = [
        cache.join("boo/nginx/usr/sbin/nginx"),
        "/usr/sbin/nginx".into(),
    ];
    Command::new(
        places
            .into_iter()
            .find(|path| path.exists())
            .unwrap_or("nginx".into()),
    )
}

/// Runs `recipe` with the test's own certificate and addresses in place of the manual's.
fn start_nginx(home: &Home, recipe: &str, machines: &[(&str, &Server)]) -> (Process, String) {
    let made = Command::new("openssl")
        .args("req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out fullchain.pem".split(' '))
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
    let mut recipe = recipe
        .replace("listen 443", &format!("listen {address}"))
        .replace("/etc/ssl/boo/", "");
    for (named, server) in machines {
        recipe = recipe.replace(named, server.host());
    }
    for line in recipe
        .lines()
        .map(str::trim)
        .filter(|line| line.ends_with(';'))
    {
        let has_address = ["listen ", "server ", "proxy_pass "]
            .iter()
            .any(|word| line.starts_with(word));
        let is_own = line.contains(&address.to_string())
            || line.ends_with("http://rooms;")
            || machines
                .iter()
                .any(|(_, server)| line.contains(server.host()));
        assert!(
            is_own || !has_address,
            "not an address of this test: {line}"
        );
    }
    let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let folders = folders
        .map(|kind| format!("{kind}_temp_path {kind};"))
        .join(" ");
    home.write(
        "nginx.conf",
        format!(
            "daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
             http {{ access_log off; {folders} {recipe} }}"
        ),
    );
    let started = nginx()
        .arg("-p")
        .arg(home.path(""))
        .args(["-c", "nginx.conf"])
        .spawn();
    let mut process = Process(started.expect("nginx is missing: run scripts/test"));
    wait_until("nginx", || {
        assert_eq!(process.0.try_wait().unwrap(), None);
        TcpStream::connect(address).is_ok()
    });
    (process, format!("https://{address}"))
}

/// Plays a game and sends a score through `recipe`. The first machine keeps the leaderboards.
fn assert_works_behind(recipe: &str, named: &[&str]) {
    let homes: Vec<Home> = named.iter().map(|_| Home::new()).collect();
    let start = |home: &Home| {
        home.write(
            "short.toml",
            include_str!("../../samples/short-blast-rules.toml"),
        );
        Server::start(home, "--rules blast=short.toml")
    };
    let servers: Vec<Server> = homes.iter().map(start).collect();
    let machines: Vec<_> = named.iter().copied().zip(&servers).collect();
    let home = Home::new();
    let (_nginx, url) = start_nginx(&home, recipe, &machines);
    let client = |arguments: String| {
        let mut command = home.command(&format!("{arguments} --json"));
        command.env("SSL_CERT_FILE", home.path("fullchain.pem"));
        Process::of(command)
    };
    let report = |client: Process| {
        let (is_ok, said, notes) = client.finish();
        assert!(is_ok, "{notes}");
        serde_json::from_str::<Value>(&said).unwrap()
    };

    let players = [(); 4].map(|()| client(format!("join {url} --room den --bot --headless")));
    let score = record_game(&home, 3);
    assert_eq!(
        report(client(format!("submit {url} 3.replay")))["score"],
        score
    );
    assert_eq!(servers[0].json("/scores.json")["scores"][0]["score"], score);
    let hashes = players.map(|player| report(player)["hash"].take());
    assert!(
        hashes
            .iter()
            .all(|hash| hash.is_string() && *hash == hashes[0]),
        "{hashes:?}"
    );
}

#[test]
fn a_room_and_a_score_pass_through_the_documented_nginx_for_one_machine() {
    assert_works_behind(documented("nginx")[0], &["127.0.0.1:8640"]);
}

#[test]
fn a_room_and_a_score_pass_through_the_documented_nginx_for_two_machines() {
    assert_works_behind(documented("nginx")[1], &["10.0.0.1:8640", "10.0.0.2:8640"]);
}
