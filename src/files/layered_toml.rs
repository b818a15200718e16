//! Reads a user's TOML on top of defaults, as rules and settings both do.
//!
//! The defaults say which keys exist and what type each has. Names match in any letter case, and
//! `80` and `80.0` are the same number.

use anyhow::{Result, anyhow};
use serde_json::Value;
use toml_edit::{Document, Item, TableLike};

use super::{
    Problem,
    text::{Unreadable, check_version, decode, quoted, suggest},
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
        Unreadable::Damaged(Problem::at(
            line,
            format!("cannot read {}: {cause}", quoted(words.trim())),
        ))
    })?;
    if let Some((_, item)) = document
        .iter()
        .find(|(key, _)| is_same_name(key, "version"))
    {
        let line = line_at(&text, item.span());
        let version = as_number(item).filter(|version| *version >= 1.0 && version.fract() == 0.0);
        let version = version.ok_or(Unreadable::Damaged(Problem::at(
            line,
            "write `version = 1`",
        )))?;
        check_version(version as u64, known_version)
            .map_err(|error| Unreadable::Newer(Problem::at(line, error)))?;
    }
    Ok(document)
}

/// The usual slips, in plainer words than the parser's.
fn syntax_hint(line: &str) -> Option<&'static str> {
    let value = line.split('#').next()?.split_once('=')?.1.trim();
    if value.contains(',')
        && value
            .chars()
            .all(|character| "0123456789,.-".contains(character))
    {
        Some("a number takes no comma; write 1.5 for a fraction and 1500 for thousands")
    } else if ["true", "false"]
        .iter()
        .any(|word| value != *word && value.eq_ignore_ascii_case(word))
    {
        Some("write true or false in small letters")
    } else if !["true", "false"].contains(&value) && value.starts_with(char::is_alphabetic) {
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
                rejects
                    .unknown_keys
                    .push(problem(unknown_key(&typed, &paths)));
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
    let keys = |value: &Value| {
        value
            .as_object()
            .into_iter()
            .flat_map(|table| table.keys().cloned())
            .collect::<Vec<_>>()
    };
    let tables = keys(values).into_iter();
    tables
        .flat_map(|table| {
            keys(&values[&table])
                .into_iter()
                .map(move |key| format!("{table}.{key}"))
        })
        .collect()
}

type Span = Option<std::ops::Range<usize>>;

/// Each value's dotted name, and where that name stands.
fn entries(document: &Document<String>) -> Vec<(String, &Item, Span)> {
    let span = |table: &dyn TableLike, key: &str| table.key(key).and_then(toml_edit::Key::span);
    let mut entries = Vec::new();
    for (name, item) in document.iter() {
        match item.as_table_like() {
            Some(table) => entries.extend(
                table
                    .iter()
                    .map(|(key, item)| (format!("{name}.{key}"), item, span(table, key))),
            ),
            None => entries.push((name.to_owned(), item, span(document.as_table(), name))),
        }
    }
    entries
}

fn unknown_key(typed: &str, paths: &[String]) -> String {
    let key_of = |path: &'_ str| path.rsplit('.').next().unwrap_or_default().to_owned();
    let homes = paths
        .iter()
        .filter(|path| is_same_name(&key_of(typed), &key_of(path)));
    let homes: Vec<String> = homes
        .filter_map(|path| Some(format!("[{}]", path.split_once('.')?.0)))
        .collect();
    let hint = match homes.is_empty() {
        true => suggest(typed, paths.iter().map(String::as_str)),
        false => format!("put it under {}", homes.join(" or ")),
    };
    format!("there is no key {}; {hint}", quoted(typed))
}

/// `values` with `item` in place of what `path` holds.
fn changed(values: &Value, path: &str, item: &Item, limits: &[Limit]) -> Result<Value> {
    let mut values = values.clone();
    let slot = path
        .split('.')
        .fold(&mut values, |table, key| &mut table[key]);
    let wrong = |wanted: &str| {
        let typed = item.to_string();
        let typed = typed.split('#').next().unwrap_or_default().trim();
        anyhow!("{path} must be {wanted}, not {}", quoted(typed))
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
            let listed = item.as_array().and_then(|list| {
                list.iter()
                    .map(|name| name.as_str())
                    .collect::<Option<Vec<_>>>()
            });
            listed
                .or(item.as_str().map(|name| vec![name]))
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
