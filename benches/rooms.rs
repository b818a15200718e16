//! The server under load, on loopback: `cargo bench --bench rooms [-- ROOMS SECONDS]`. It reads
//! Linux's `/proc`. The clients run in this process, on the same cores as the server.

use std::{
    error::Error,
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::Context;
use boo::bench::LoadClient;
use serde_json::Value;

/// Each client is polled this often, and they take turns evenly.
const ROUND: Duration = Duration::from_millis(33);
const TURNS: u32 = 16;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Counters that only grow.
struct Reading {
    ticks: f64,
    late_ticks: f64,
    wire_bytes: f64,
    message_bytes: f64,
    cpu_seconds: f64,
}

fn number_in(file: &str, line_start: &str, word: usize) -> Outcome<f64> {
    let text = fs::read_to_string(file)?;
    let line = text
        .lines()
        .find_map(|line| line.trim_start().strip_prefix(line_start));
    Ok(line
        .and_then(|line| line.split_whitespace().nth(word))
        .ok_or(file)?
        .parse()?)
}

fn read(url: &str, server: u32, clients: &[LoadClient]) -> Outcome<Reading> {
    let (mut stream, mut answer) = (
        TcpStream::connect(url.trim_start_matches("http://"))?,
        String::new(),
    );
    stream.write_all(b"GET /health HTTP/1.0\r\n\r\n")?;
    stream.read_to_string(&mut answer)?;
    let health: Value = serde_json::from_str(answer.lines().last().unwrap_or_default())?;
    let cpu_ticks = |word| number_in(&format!("/proc/{server}/stat"), "", word);
    Ok(Reading {
        ticks: health["ticks"].as_f64().context("ticks")?,
        late_ticks: health["late_ticks"].as_f64().context("late_ticks")?,
        wire_bytes: number_in("/proc/net/dev", "lo:", 0)?,
        message_bytes: clients.iter().map(|client| client.bytes as f64).sum(),
        cpu_seconds: (cpu_ticks(13)? + cpu_ticks(14)?) / 100.0,
    })
}

fn play(clients: &mut [LoadClient], time: Duration) -> Outcome<()> {
    let (began, share) = (Instant::now(), clients.len().div_ceil(TURNS as usize));
    while began.elapsed() < time {
        let round = Instant::now();
        for (turn, some) in (1..).zip(clients.chunks_mut(share)) {
            some.iter_mut().try_for_each(LoadClient::poll)?;
            sleep((ROUND * turn / TURNS).saturating_sub(round.elapsed()));
        }
    }
    Ok(())
}

fn measure(url: &str, server: u32, rooms: usize, seconds: u64) -> Outcome<()> {
    let mut clients = Vec::new();
    for room in 0..rooms {
        for seat in 0..4 {
            clients.push(LoadClient::join(url, room, seat)?);
        }
        play(&mut clients, Duration::from_millis(1))?;
    }
    while !clients.iter().all(|client| client.is_playing) {
        play(&mut clients, ROUND)?;
    }
    let (before, began) = (read(url, server, &clients)?, Instant::now());
    play(&mut clients, Duration::from_secs(seconds))?;
    let (after, seconds) = (read(url, server, &clients)?, began.elapsed().as_secs_f64());

    let ticks = after.ticks - before.ticks;
    let each = |bytes: f64| bytes / seconds / clients.len() as f64 / 1000.0;
    println!(
        "{rooms} rooms of four for {seconds:.0} s: {:.1} ticks a second in each",
        ticks / seconds / rooms as f64
    );
    println!(
        "on time: {:.3}% of ticks",
        100.0 - 100.0 * (after.late_ticks - before.late_ticks) / ticks
    );
    println!(
        "server: {:.0} MB at its peak, {:.0}% of one core",
        number_in(&format!("/proc/{server}/status"), "VmHWM:", 0)? / 1000.0,
        100.0 * (after.cpu_seconds - before.cpu_seconds) / seconds
    );
    println!(
        "each client, both ways together: {:.2} kB/s of messages, {:.2} kB/s with all headers",
        each(after.message_bytes - before.message_bytes),
        each(after.wire_bytes - before.wire_bytes)
    );
    Ok(())
}

fn main() -> Outcome<()> {
    let mut numbers = std::env::args()
        .skip(1)
        .filter_map(|word| word.parse::<usize>().ok());
    let (rooms, seconds) = (numbers.next().unwrap_or(200), numbers.next().unwrap_or(60));
    rlimit::increase_nofile_limit(rooms as u64 * 8 + 100)?;
    let home = tempfile::tempdir()?;
    let mut server = Command::new(env!("CARGO_BIN_EXE_boo"))
        .args([
            "serve",
            "--bind",
            "127.0.0.1:0",
            "--max-rooms",
            "100000",
            "--max-connections",
            "100000",
        ])
        .env("BOO_HOME", home.path())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut url = String::new();
    BufReader::new(server.stdout.take().context("no output")?).read_line(&mut url)?;
    let measured = measure(url.trim(), server.id(), rooms, seconds as u64);
    server.kill()?;
    server.wait()?;
    measured
}
