//! The name under which `join` and `submit` act.

use anyhow::{Result, ensure};

use crate::files::{Score, Settings, clean_name, disk::Folders};

pub fn parse_name(typed: &str) -> Result<String> {
    let (name, longest) = (clean_name(typed), Score::NAME_LENGTH);
    ensure!(!name.is_empty(), "a name has 1 to {longest} characters");
    Ok(name)
}

pub fn name_in_settings() -> String {
    let settings = Settings::load(&Folders::of_user(), &mut Vec::new());
    settings.player.name
}
