//! The name under which `join` and `submit` act.

use anyhow::{Result, anyhow, ensure};

use crate::files::{Score, Settings, clean_name, disk::Folders};

pub fn parse_name(typed: &str) -> Result<String> {
    let (name, longest) = (clean_name(typed), Score::NAME_LENGTH);
    ensure!(!name.is_empty(), "a name has 1 to {longest} characters");
    Ok(name)
}

/// Settings that cannot be read are an error, since a score sent under the default name stays so.
pub fn name_in_settings() -> Result<String> {
    Settings::read_name(&Folders::of_user())
        .map_err(|error| anyhow!("{error:#}. Correct the settings, or give --name"))
}
