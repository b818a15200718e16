//! The log: a JSON object per line, on standard error. A thread of its own writes it, so that a
//! full pipe loses lines and stalls no room.

use std::{
    io::Write,
    sync::{
        LazyLock,
        mpsc::{self, SyncSender},
    },
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use serde_json::{Value, json};

enum Job {
    Write(String),
    Confirm(mpsc::Sender<()>),
}

static WRITER: LazyLock<SyncSender<Job>> = LazyLock::new(|| {
    let (writer, jobs) = mpsc::sync_channel(4096);
    let _ = std::thread::Builder::new().spawn(move || {
        for job in jobs {
            match job {
                Job::Write(line) => _ = std::io::stderr().write_all(line.as_bytes()),
                Job::Confirm(done) => _ = done.send(()),
            }
        }
    });
    writer
});

pub fn log(event: &str, fields: Value) {
    let now = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default();
    let mut line = json!({ "time": now.as_millis() as f64 / 1000.0, "event": event });
    if let (Some(line), Value::Object(fields)) = (line.as_object_mut(), fields) {
        line.extend(fields);
    }
    if !cfg!(test) {
        let _ = WRITER.try_send(Job::Write(format!("{line}\n")));
    }
}

pub fn flush() {
    let (done, confirmed) = mpsc::channel();
    if WRITER.try_send(Job::Confirm(done)).is_ok() {
        let _ = confirmed.recv_timeout(Duration::from_secs(1));
    }
}
