//! The real `boo serve` on loopback, and the ways to reach it.

mod boards;
mod database;
mod hosting;

use std::{
    fs::File,
    io::{BufRead, BufReader, Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    process::{Child, Command, Stdio},
    sync::{Arc, Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tungstenite::{Message, WebSocket, stream::MaybeTlsStream};

use crate::home::Home;

const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// The blocks of code in that language in the server's manual.
fn documented(language: &str) -> Vec<&'static str> {
    let manual = include_str!("../../../docs/hosting.md");
    let blocks = manual.split("```").skip(1).step_by(2);
    let in_language = blocks.filter_map(|block| block.strip_prefix(language));
    in_language.map(str::trim).collect()
}

/// Writes a short game to `SEED.replay`, and gives its score.
fn record_game(home: &Home, seed: u64) -> u64 {
    let report = home.json(&format!(
        "run survival --seed {seed} --record {seed}.replay"
    ));
    report["score"].as_u64().unwrap()
}

/// A process that ends with the test.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Process {
    pub fn start(home: &Home, arguments: &str) -> Self {
        Self::of(home.command(arguments))
    }

    fn of(mut command: Command) -> Self {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        Self(command.spawn().unwrap())
    }

    /// Whether it succeeded, its standard output and its standard error.
    pub fn finish(mut self) -> (bool, String, String) {
        let read = |mut pipe: Box<dyn Read>| {
            let mut text = String::new();
            pipe.read_to_string(&mut text).unwrap();
            text
        };
        let said = read(Box::new(self.0.stdout.take().unwrap()));
        let complained = read(Box::new(self.0.stderr.take().unwrap()));
        (self.0.wait().unwrap().success(), said, complained)
    }
}

pub struct Server {
    pub process: Process,
    pub url: String,
    log: std::path::PathBuf,
}

pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(
            began.elapsed() < Duration::from_secs(120),
            "gave up waiting for {what}"
        );
        thread::sleep(Duration::from_millis(20));
    }
}

impl Server {
    pub fn start(home: &Home, options: &str) -> Self {
        Self::start_by(
            home,
            home.command(&format!("serve --bind 127.0.0.1:0 {options}")),
        )
    }

    fn start_by(home: &Home, mut command: Command) -> Self {
        let log = home.path("log");
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(File::create(&log).unwrap());
        let (mut process, mut url) = (Process(command.spawn().unwrap()), String::new());
        BufReader::new(process.0.stdout.take().unwrap())
            .read_line(&mut url)
            .unwrap();
        assert!(
            url.starts_with("http://127.0.0.1:"),
            "{}",
            std::fs::read_to_string(&log).unwrap()
        );
        Self {
            process,
            url: url.trim_end().to_owned(),
            log,
        }
    }

    fn signal(&self, name: &str) {
        let id = self.process.0.id().to_string();
        assert!(
            Command::new("kill")
                .args(["-s", name, &id])
                .status()
                .unwrap()
                .success()
        );
    }

    fn stop(&mut self) {
        self.signal("TERM");
        assert!(self.process.0.wait().unwrap().success());
    }

    fn submit_game(&self, home: &Home, seed: u64) {
        record_game(home, seed);
        home.run(&format!("submit {} {seed}.replay", self.url));
    }

    pub fn host(&self) -> &str {
        &self.url["http://".len()..]
    }

    /// The status and the body. The path goes out exactly as it is given.
    pub fn get(&self, path: &str) -> (u16, String) {
        let (head, body) = self.get_with(path, "accept: */*");
        (head[9..12].parse().unwrap(), body)
    }

    /// The head and the body.
    pub fn get_with(&self, path: &str, header: &str) -> (String, String) {
        let mut stream = TcpStream::connect(self.host()).unwrap();
        write!(
            stream,
            "GET {path} HTTP/1.1\r\nhost: boo\r\n{header}\r\nconnection: close\r\n\r\n"
        )
        .unwrap();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        let answer = String::from_utf8_lossy(&answer);
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (head.to_owned(), body.to_owned())
    }

    pub fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.get(path).1).unwrap()
    }

    /// The lines of its log about this event. Every line must be JSON.
    pub fn logged(&self, event: &str) -> Vec<Value> {
        let log = std::fs::read_to_string(&self.log).unwrap();
        let lines = log
            .split_inclusive('\n')
            .filter(|line| line.ends_with('\n'));
        let lines = lines.map(|line| serde_json::from_str::<Value>(line).unwrap());
        lines.filter(|line| line["event"] == event).collect()
    }

    pub fn until_logged(&self, event: &str, times: usize) {
        wait_until(event, || self.logged(event).len() >= times);
    }

    pub fn socket(&self, route: &str, release: &str) -> Raw {
        Raw(tungstenite::connect(format!(
            "ws://{}/ws/{route}?room=RAW&release={release}",
            self.host()
        ))
        .unwrap()
        .0)
    }
}

pub struct Raw(WebSocket<MaybeTlsStream<TcpStream>>);

impl Raw {
    pub fn send(&mut self, bytes: &[u8]) -> &mut Self {
        let _ = self.0.send(Message::binary(bytes.to_vec()));
        self
    }

    fn receive(&mut self) -> Vec<u8> {
        self.0.read().unwrap().into_data().into()
    }

    pub fn refusal(&mut self) -> String {
        loop {
            if let Message::Text(words) = self.0.read().unwrap() {
                return words.to_string();
            }
        }
    }
}

/// Stands between clients and a server, and holds everything back for 75 ms, give or take 20.
pub struct Proxy {
    pub url: String,
    clients: Arc<Mutex<Vec<TcpStream>>>,
}

impl Proxy {
    pub fn to(server: &Server) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            clients: Arc::default(),
        };
        let (clients, host) = (Arc::clone(&proxy.clients), server.host().to_owned());
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let Ok(server) = TcpStream::connect(&host) else {
                    return;
                };
                clients.lock().unwrap().push(client.try_clone().unwrap());
                pass_on(client.try_clone().unwrap(), server.try_clone().unwrap());
                pass_on(server, client);
            }
        });
        proxy
    }

    pub fn cut_first(&self) {
        self.clients.lock().unwrap()[0]
            .shutdown(Shutdown::Both)
            .unwrap();
    }
}

fn pass_on(mut from: TcpStream, mut to: TcpStream) {
    to.set_nodelay(true).unwrap();
    let (held, due) = mpsc::channel();
    thread::spawn(move || {
        let mut buffer = [0; 4096];
        for count in 0_u64.. {
            let Ok(length @ 1..) = from.read(&mut buffer) else {
                break;
            };
            let delay = Duration::from_millis(55 + count * 17 % 41);
            let _ = held.send((Instant::now() + delay, buffer[..length].to_vec()));
        }
    });
    thread::spawn(move || {
        for (at, bytes) in due {
            thread::sleep(at.saturating_duration_since(Instant::now()));
            let _ = to.write_all(&bytes);
        }
        let _ = to.shutdown(Shutdown::Both);
    });
}
