//! Telling what a file is from its name and its contents.

use super::{Replay, Settings, layered_toml, text::decode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Replay,
    Sheet,
    Scores,
    Settings,
    Rules,
    Script,
}

impl Kind {
    pub fn of(file_name: &str, bytes: &[u8]) -> Self {
        let name = file_name.to_lowercase();
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        if Replay::is_one(bytes) || extension == Replay::EXTENSION {
            return Self::Replay;
        }
        if bytes.starts_with(b"\x89PNG") || extension == "png" {
            return Self::Sheet;
        }

        let start = &bytes[..bytes.len().min(layered_toml::MAX_BYTES)];
        let text = decode(start, start.len())
            .unwrap_or_default()
            .to_lowercase();
        let mut lines = text
            .lines()
            .map(|line| line.split('#').next().unwrap_or_default().trim());
        let first = lines
            .clone()
            .find(|line| !line.is_empty())
            .unwrap_or_default();
        if first.starts_with('{') || extension == "json" {
            Self::Scores
        } else if name == Settings::FILE || lines.any(opens_settings_table) {
            Self::Settings
        } else if first.starts_with('[') || first.contains('=') || extension == "toml" {
            Self::Rules
        } else {
            Self::Script
        }
    }
}

fn opens_settings_table(line: &str) -> bool {
    let table = line
        .strip_prefix('[')
        .and_then(|line| line.strip_suffix(']'));
    table.is_some_and(|table| Settings::TABLES.contains(&table.trim()))
}
