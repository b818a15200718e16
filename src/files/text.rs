//! Text as editors really save it, and problems that point at a line of it.

use std::fmt::Display;

use anyhow::{Result, anyhow, ensure};

/// Something wrong in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub line: Option<usize>,
    pub message: String,
}

impl Problem {
    pub fn new(message: impl Display) -> Self {
        Self {
            line: None,
            message: format!("{message:#}"),
        }
    }

    pub fn at(line: usize, message: impl Display) -> Self {
        Self {
            line: Some(line),
            ..Self::new(message)
        }
    }

    pub fn in_file(&self, file: impl Display) -> anyhow::Error {
        match self.line {
            Some(line) => anyhow!("{file}, line {line}: {}", self.message),
            None => anyhow!("{file}: {}", self.message),
        }
    }
}

impl From<anyhow::Error> for Problem {
    fn from(error: anyhow::Error) -> Self {
        Self::new(error)
    }
}

/// Why a file cannot be used at all. A damaged one is set aside, and a newer one left alone.
pub enum Unreadable {
    Damaged(Problem),
    Newer(Problem),
}

impl From<Unreadable> for Problem {
    fn from(unreadable: Unreadable) -> Self {
        let (Unreadable::Damaged(problem) | Unreadable::Newer(problem)) = unreadable;
        problem
    }
}

/// Reads UTF-8, UTF-16 or Latin-1, with or without a byte-order mark, with any line ending.
/// `encoding_rs` would add 126 kB to the page, and leave the choice of encoding to this code.
pub fn decode(bytes: &[u8], limit: usize) -> Result<String, Problem> {
    check_size(bytes, limit)?;
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes),
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => bytes.iter().copied().map(char::from).collect(),
        },
    };
    // Old DOS tools end a file with Ctrl-Z.
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}');
    let text = text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ");
    let is_control = |byte: &u8| *byte < b' ' && !byte.is_ascii_whitespace();
    for (line, words) in (1..).zip(text.lines()) {
        if let Some(byte) = words.bytes().find(is_control) {
            let why = format!("this is not plain text: it has the control character {byte:#04x}");
            return Err(Problem::at(line, why));
        }
    }
    Ok(text)
}

pub fn check_size(bytes: &[u8], limit: usize) -> Result<()> {
    let mebibytes = limit >> 20;
    ensure!(
        bytes.len() <= limit,
        "the file is over the limit of {mebibytes} MiB"
    );
    Ok(())
}

/// Refuses a format version that this release does not know.
pub fn check_version(found: u64, known: u64) -> Result<()> {
    ensure!(
        found <= known,
        "it is from a newer Boo (format version {found}, and this one reads up to {known}); update the game"
    );
    Ok(())
}

/// The part of a line before any `#`, trimmed.
pub fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

/// Says that no `noun` is called `typed`, and which are.
pub fn no_such<'a>(noun: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let hint = suggest(typed, known);
    format!("there is no {noun} {}; {hint}", quoted(typed))
}

/// "did you mean …?" for the likeliest of `known`, or else the whole list.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match likeliest(typed, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("choose from: {}", known.join(", ")),
    }
}

/// The one of `known` that `typed` is a slip for, if any.
pub fn likeliest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let start = typed.chars().take(64);
    let typed: String = start.flat_map(char::to_lowercase).collect();
    let likeness = |name: &&str| strsim::jaro_winkler(&typed, &name.to_lowercase());
    let known = known.into_iter();
    let likeliest = known.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    likeliest.filter(|name| likeness(name) > 0.8)
}

/// A user's words, made safe and short enough for a message.
pub fn quoted(words: &str) -> String {
    let start: String = words.chars().take(40).collect();
    format!("`{}`", start.replace(char::is_control, ""))
}
