//! Telling what a file is from its name and its contents.

use anyhow::anyhow;
use infer::MatcherType;

use super::{
    Progress, Replay, Saved, Settings,
    folder::extension_of,
    layered_toml,
    level::{self, TiledFile},
    text::{decode, without_comment},
};

/// Enough of a file to tell text from anything else.
const OPENING_BYTES: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Replay,
    Sheet,
    Tileset,
    /// A template or a project of Tiled's.
    MapPart,
    Level,
    Scores,
    Progress,
    Report,
    Settings,
    Rules,
    Script,
    Zip,
    /// Nothing of the game's, with its usual extension.
    Foreign(MatcherType, &'static str),
}

impl Kind {
    pub fn is_zip(file_name: &str, bytes: &[u8]) -> bool {
        infer::archive::is_zip(bytes) || extension_of(file_name) == "zip"
    }

    /// The error for a file that was given where something else is `wanted`.
    pub fn misplaced(self, wanted: &str) -> anyhow::Error {
        const WITH_ITS_MAP: &str = "open it together with its map";
        let (what, advice) = match self {
            Self::Replay => ("a replay".into(), "watch it with `boo replay`"),
            Self::Sheet => (
                "a picture".into(),
                "a skin's sheets go in a folder, for --skin",
            ),
            Self::Tileset => ("a tileset".into(), WITH_ITS_MAP),
            Self::MapPart => ("a template or a project of Tiled's".into(), WITH_ITS_MAP),
            Self::Level => ("a level".into(), "play it with `boo open` or --level"),
            Self::Rules => (
                "a rules file".into(),
                "play by it with `boo open` or --rules",
            ),
            Self::Zip => ("a zip".into(), "open it with `boo open`"),
            Self::Report => ("a benchmark's report".into(), "read it with `boo compare`"),
            Self::Scores => return anyhow!("this is JSON, but no map of Tiled's; {wanted}"),
            Self::Script => return anyhow!("this is no file that Boo knows; {wanted}"),
            Self::Progress | Self::Settings => (
                "a player's saved file".into(),
                "it belongs in the folder that `boo info` names",
            ),
            Self::Foreign(family, extension) => {
                let format = extension.to_uppercase().replace("JPG", "JPEG");
                match family {
                    MatcherType::Image => (
                        format!("a picture in {format}"),
                        "for a skin or a tileset, save it as PNG",
                    ),
                    MatcherType::Archive
                        if ["7z", "rar", "gz", "tar", "xz"].contains(&extension) =>
                    {
                        (
                            format!("an archive in {format}"),
                            "unpack it, or make a zip of it",
                        )
                    }
                    _ => return anyhow!("this is a file in {format}; {wanted}"),
                }
            }
        };
        anyhow!("this is {what}; {advice}")
    }

    pub fn of(file_name: &str, bytes: &[u8]) -> Self {
        let (name, extension) = (file_name.to_lowercase(), extension_of(file_name));
        let opening = &bytes[..bytes.len().min(OPENING_BYTES)];
        // Some formats' marks are a few letters, with which a text may begin too.
        let format = infer::get(bytes).filter(|_| decode(opening, OPENING_BYTES).is_err());
        match format.filter(|format| format.matcher_type() != MatcherType::Text) {
            _ if Replay::has_magic(bytes) => return Self::Replay,
            Some(format) if format.extension() == "png" => return Self::Sheet,
            Some(format) if format.extension() == "zip" => return Self::Zip,
            Some(format) => return Self::Foreign(format.matcher_type(), format.extension()),
            None if extension == Replay::EXTENSION => return Self::Replay,
            None if extension == "png" => return Self::Sheet,
            None => {}
        }
        match TiledFile::of(&name, bytes) {
            Some(TiledFile::Tileset) => return Self::Tileset,
            Some(TiledFile::Template | TiledFile::Project) => return Self::MapPart,
            _ if level::is_level(&name, bytes) => return Self::Level,
            _ => {}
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
