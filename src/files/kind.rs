//! Telling what a file is from its name and its contents.

use super::{
    Progress, Replay, Saved, Settings, layered_toml, level,
    text::{decode, without_comment},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Replay,
    Sheet,
    Tileset,
    Level,
    Scores,
    Progress,
    Report,
    Settings,
    Rules,
    Script,
}

impl Kind {
    pub fn of(file_name: &str, bytes: &[u8]) -> Self {
        let name = file_name.to_lowercase();
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        if Replay::has_magic(bytes) || extension == Replay::EXTENSION {
            return Self::Replay;
        }
        if bytes.starts_with(b"\x89PNG") || extension == "png" {
            return Self::Sheet;
        }

        if extension == "tsx" {
            return Self::Tileset;
        }
        if level::is_level(&name, bytes) {
            return Self::Level;
        }

        let start = &bytes[..bytes.len().min(layered_toml::MAX_BYTES)];
        let text = decode(start, start.len())
            .unwrap_or_default()
            .to_lowercase();
        let lines = text.lines().map(without_comment);
        let first = lines.clone().find(|line| !line.is_empty()).unwrap_or("");
        if name == Progress::FILE || (first.starts_with('{') && text.contains("\"modes\"")) {
            Self::Progress
        } else if first.starts_with('{') && text.contains("\"sprite_size\"") {
            Self::Report
        } else if first.starts_with('{') || extension == "json" {
            Self::Scores
        } else if name == Settings::FILE || has_mostly_settings_tables(lines) {
            Self::Settings
        } else if first.starts_with('[') || first.contains('=') || extension == "toml" {
            Self::Rules
        } else {
            Self::Script
        }
    }
}

/// A mode's rules may share a table's name with the settings, so the other tables have a vote.
fn has_mostly_settings_tables<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let tables = lines.filter_map(|line| line.strip_prefix('[')?.strip_suffix(']'));
    let (settings, others): (Vec<_>, Vec<_>) =
        tables.partition(|table| Settings::TABLES.contains(&table.trim()));
    !settings.is_empty() && settings.len() >= others.len()
}
