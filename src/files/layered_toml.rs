//! Reads a user's TOML on top of defaults, as rules and settings both do.
//!
//! The defaults say which keys exist and what type each has. Names match in any letter case, and
//! `80` and `80.0` are the same number.

use anyhow::{Result, anyhow};
use serde_json::Value;
use toml_edit::{Document, Item, TableLike};

use super::{
    Problem,
    text::{Unreadable, check_version, decode, no_such, quoted, without_comment},
};
use crate::modes::Limit;

pub const MAX_BYTES: usize = 1 << 20;

/// Parses TOML whose optional `version` is at most `known_version`.
pub fn parse(bytes: &[u8], known_version: u64) -> Result<Document<String>, Unreadable> {
    let text = decode(bytes, MAX_BYTES).map_err(Unreadable::Damaged)?;
    let document = Document::parse(text.clone()).map_err(|error| {
        let line = line_at(&text, error.span());
        let words = text.lines().nth(line - 1).unwrap_or_default();
        let cause = syntax_hint(words)
            .map_or_else(|| error.message().trim().replace('\n', "; "), str::to_owned);
        let message = format!("cannot read {}: {cause}", quoted(words.trim()));
        Unreadable::Damaged(Problem::at(line, message))
    })?;
    if let Some(item) = find(document.as_table(), "version") {
        let line = line_at(&text, item.span());
        let version = as_number(item).filter(|version| *version >= 1.0 && version.fract() == 0.0);
        let malformed = Unreadable::Damaged(Problem::at(line, "write `version = 1`"));
        check_version(version.ok_or(malformed)? as u64, known_version)
            .map_err(|error| Unreadable::Newer(Problem::at(line, error)))?;
    }
    Ok(document)
}

/// Of a document that [`parse`] has accepted. One that names none is of the first.
pub fn version_of(document: &Document<String>) -> usize {
    let named = find(document.as_table(), "version").and_then(as_number);
    named.map_or(1, |version| version as usize)
}

/// The usual slips, in plainer words than the parser's.
fn syntax_hint(line: &str) -> Option<&'static str> {
    let value = without_comment(line).split_once('=')?.1.trim();
    let is_numeric = value.chars().all(|sign| "0123456789,.-".contains(sign));
    let is_flag = |word: &str| word == "true" || word == "false";
    if is_flag(value) {
        None
    } else if is_numeric && value.contains(',') {
        Some("a number takes no comma; write 1.5 for a fraction and 1500 for thousands")
    } else if is_flag(&value.to_ascii_lowercase()) {
        Some("write true or false in small letters")
    } else if value.starts_with(char::is_alphabetic) {
        Some("write a number, true, false, or text in quotes")
    } else if value.starts_with(['“', '‘']) {
        Some("use straight quotes, not curly ones")
    } else {
        None
    }
}

pub fn is_same_name(typed: &str, name: &str) -> bool {
    typed.trim().replace('-', "_").eq_ignore_ascii_case(name)
}

/// The entry called `name`, in whatever letter case the user wrote it.
pub fn find<'a>(table: &'a dyn TableLike, name: &str) -> Option<&'a Item> {
    let found = table.iter().find(|(key, _)| is_same_name(key, name));
    found.map(|(_, item)| item)
}

/// A built-in file, as the defaults for others.
pub fn defaults(text: &str) -> Value {
    let mut table: toml::Table = text.parse().expect("the built-in TOML is valid");
    table.remove("version");
    serde_json::to_value(table).expect("TOML tables are JSON objects")
}

/// What could not be used. Everything else in the file has been.
#[derive(Default)]
pub struct Rejects {
    pub unknown_keys: Vec<Problem>,
    pub bad_values: Vec<Problem>,
}

/// Copies the document's values into `values`, a table of tables. `accepts` has the last word on
/// each change.
pub fn apply(
    document: &Document<String>,
    values: &mut Value,
    limits: &[Limit],
    accepts: impl Fn(&Value) -> Result<()>,
) -> Rejects {
    /// More than this would not be read, and a hostile file could hold a hundred thousand.
    const MOST_REJECTS: usize = 20;
    let paths = paths_of(values);
    let mut seen = vec![false; paths.len()];
    let mut rejects = Rejects::default();
    for (typed, item, span) in entries(document) {
        let problem = |message: String| Problem::at(line_at(document.raw(), span.clone()), message);
        let Some(index) = paths.iter().position(|path| is_same_name(&typed, path)) else {
            if !is_same_name(&typed, "version") && rejects.unknown_keys.len() < MOST_REJECTS {
                let message = unknown_key(&typed, &paths);
                rejects.unknown_keys.push(problem(message));
            }
            continue;
        };
        let path = &paths[index];
        let outcome = match std::mem::replace(&mut seen[index], true) {
            true => Err(anyhow!("{path} is set twice; keep one")),
            false => {
                changed(values, path, item, limits).and_then(|new| accepts(&new).map(|()| new))
            }
        };
        match outcome {
            Ok(new) => *values = new,
            Err(error) if rejects.bad_values.len() < MOST_REJECTS => {
                rejects.bad_values.push(problem(format!("{error:#}")))
            }
            Err(_) => {}
        }
    }
    rejects
}

/// Every `table.key` of a table of tables.
pub fn paths_of(values: &Value) -> Vec<String> {
    let mut paths = Vec::new();
    for (name, table) in values.as_object().into_iter().flatten() {
        let entries = table.as_object().into_iter().flatten();
        paths.extend(entries.map(|(key, _)| format!("{name}.{key}")));
    }
    paths
}

/// The first of the document's keys that `newer` has and `older` lacks, and its line.
pub fn first_key_only_in(
    document: &Document<String>,
    newer: &Value,
    older: &Value,
) -> Option<(String, usize)> {
    let (mut added, known) = (paths_of(newer), paths_of(older));
    added.retain(|path| !known.contains(path));
    entries(document).into_iter().find_map(|(typed, _, span)| {
        let path = added.iter().find(|path| is_same_name(&typed, path))?;
        Some((path.clone(), line_at(document.raw(), span)))
    })
}

type Span = Option<std::ops::Range<usize>>;

/// Each value's dotted name, and where that name stands.
fn entries(document: &Document<String>) -> Vec<(String, &Item, Span)> {
    let span = |table: &dyn TableLike, key: &str| table.key(key).and_then(toml_edit::Key::span);
    let mut entries = Vec::new();
    for (name, item) in document.iter() {
        match item.as_table_like() {
            Some(table) => {
                for (key, item) in table.iter() {
                    entries.push((format!("{name}.{key}"), item, span(table, key)));
                }
            }
            None => entries.push((name.to_owned(), item, span(document.as_table(), name))),
        }
    }
    entries
}

fn unknown_key(typed: &str, paths: &[String]) -> String {
    let key_of = |path: &'_ str| path.rsplit('.').next().unwrap_or_default().to_owned();
    let homes: Vec<String> = paths
        .iter()
        .filter(|path| is_same_name(&key_of(typed), &key_of(path)))
        .filter_map(|path| Some(format!("[{}]", path.split_once('.')?.0)))
        .collect();
    if homes.is_empty() {
        return no_such("key", typed, paths.iter().map(String::as_str));
    }
    let homes = homes.join(" or ");
    format!("there is no key {}; put it under {homes}", quoted(typed))
}

/// `values` with `item` in place of what `path` holds.
fn changed(values: &Value, path: &str, item: &Item, limits: &[Limit]) -> Result<Value> {
    let mut values = values.clone();
    let keys = path.split('.');
    let slot = keys.fold(&mut values, |table, key| &mut table[key]);
    let wrong = |wanted: &str| {
        let typed = quoted(without_comment(&item.to_string()));
        anyhow!("{path} must be {wanted}, not {typed}")
    };
    *slot = match &*slot {
        Value::Bool(_) => item.as_bool().ok_or_else(|| wrong("true or false"))?.into(),
        Value::String(_) => item.as_str().ok_or_else(|| wrong("text in quotes"))?.into(),
        Value::Number(default) => {
            let number = as_number(item).ok_or_else(|| wrong("a number"))?;
            if let Some(limit) = limits.iter().find(|limit| limit.0 == path) {
                limit.check(number)?;
            }
            match default.is_f64() {
                // Adding zero turns -0 into 0, whose sign vector code could disagree on.
                true => (number + 0.0).into(),
                false if number.fract() == 0.0 => (number as i64).into(),
                false => return Err(wrong("a whole number")),
            }
        }
        _ => {
            let names: Option<Vec<&str>> = match item.as_array() {
                Some(list) => list.iter().map(|name| name.as_str()).collect(),
                None => item.as_str().map(|name| vec![name]),
            };
            names
                .ok_or_else(|| wrong("a list of names in quotes"))?
                .into()
        }
    };
    Ok(values)
}

fn as_number(item: &Item) -> Option<f64> {
    item.as_float()
        .or(item.as_integer().map(|integer| integer as f64))
}

fn line_at(text: &str, span: Span) -> usize {
    let before = text.bytes().take(span.map_or(0, |span| span.start));
    1 + before.filter(|&byte| byte == b'\n').count()
}
