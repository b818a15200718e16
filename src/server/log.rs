//! The log: each `tracing` event as a JSON object on a line of standard error. A thread of its own
//! writes them, so that a full pipe loses lines and stalls no room.

use std::{fmt, io, mem, time::UNIX_EPOCH};

use serde_json::json;
use tracing::{Event, Level};
use tracing_appender::non_blocking::NonBlockingBuilder;
use tracing_serde::fields::AsMap;
use tracing_subscriber::{
    Registry,
    filter::Targets,
    fmt::{
        FmtContext, FormatEvent,
        format::{DefaultFields, Writer},
        layer,
    },
    prelude::*,
};

const LINES_WAITING: usize = 4096;

/// Returns a function that waits, for a second at most, until the last lines are written.
pub fn start() -> impl FnOnce() {
    let (writer, flush_on_drop) = NonBlockingBuilder::default()
        .buffered_lines_limit(LINES_WAITING)
        .finish(io::stderr());
    let losses = writer.error_counter();
    let _ = tracing_subscriber::registry()
        .with(layer().event_format(JsonLine).with_writer(writer))
        .with(Targets::new().with_target("boo::server", Level::INFO))
        .try_init();
    move || match losses.dropped_lines() {
        0 => drop(flush_on_drop),
        // With a full queue it would complain on standard output, and panic if that is closed.
        _ => mem::forget(flush_on_drop),
    }
}

/// `time` in seconds since 1970, and then the event's fields. One that is `None` is `null`.
struct JsonLine;

impl FormatEvent<Registry, DefaultFields> for JsonLine {
    fn format_event(
        &self,
        _: &FmtContext<Registry, DefaultFields>,
        mut out: Writer,
        event: &Event,
    ) -> fmt::Result {
        let now = UNIX_EPOCH.elapsed().unwrap_or_default();
        let mut line = json!({ "time": now.as_millis() as f64 / 1000.0 });
        let mut values = json!(event.field_map());
        for field in event.fields() {
            line[field.name()] = values[field.name()].take();
        }
        writeln!(out, "{line}")
    }
}
