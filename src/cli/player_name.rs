//! The name under which `join` and `submit` act.

use anyhow::{Result, ensure};

use crate::{
    files::{Score, Settings, clean_name, disk::Folders},
    platform::Terminal,
};

pub fn parse_name(typed: &str) -> Result<String> {
    let (name, longest) = (clean_name(typed), Score::NAME_LENGTH);
    ensure!(!name.is_empty(), "a name has 1 to {longest} characters");
    Ok(name)
}

/// Ends the command if the settings cannot be read: a score sent under the default name stays so.
pub fn name_in_settings() -> String {
    Settings::read_name(&Folders::of_user()).unwrap_or_else(|error| {
        Terminal::attach().show_error(&format!("{error:#}. Correct the settings, or give --name"));
        std::process::exit(1)
    })
}
