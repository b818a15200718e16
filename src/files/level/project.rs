//! A project of Tiled's, for the values that its classes give their members. A map saves only
//! those that differ from them.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use crate::{
    files::{
        Folder,
        folder::{extension_of, folder_of, name_of},
        text::{decode, quoted},
    },
    sim::Properties,
};

const MAX_BYTES: usize = 1 << 20;
/// The map's own, and those above it.
const FOLDERS_SEARCHED: usize = 4;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ProjectFile {
    #[serde(default)]
    property_types: Vec<Class>,
    #[serde(default)]
    object_types_file: String,
}

#[derive(Deserialize)]
struct Class {
    name: String,
    #[serde(default)]
    members: Vec<Member>,
}

#[derive(Deserialize)]
struct Member {
    name: String,
    #[serde(default)]
    value: Value,
}

#[derive(Default)]
pub struct Project(BTreeMap<String, Properties>);

impl Project {
    /// The nearest one to a map.
    pub fn of(map: &Path, folder: &dyn Folder) -> Result<Self> {
        let mut place = folder_of(map).to_owned();
        for _ in 0..FOLDERS_SEARCHED {
            let mut near = folder.near(&place).into_iter();
            if let Some(path) = near.find(|path| extension_of(&name_of(path)) == "tiled-project") {
                let project = folder
                    .read(&path, MAX_BYTES)
                    .and_then(|it| Self::parse(&it));
                return project.with_context(|| {
                    format!("the classes of {} were left out", quoted(&name_of(&path)))
                });
            }
            place.push("..");
        }
        Ok(Self::default())
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let text = decode(bytes, MAX_BYTES).map_err(|problem| anyhow::anyhow!(problem.message))?;
        let file: ProjectFile = serde_json::from_str(&text)?;
        ensure!(
            file.object_types_file.is_empty() || !file.property_types.is_empty(),
            "they are in an object types file; in Tiled 1.9 or later, import it as custom types"
        );
        let word = |name: &str| name.trim().to_lowercase();
        let class = |class: Class| {
            let members = class
                .members
                .iter()
                .map(|it| (word(&it.name), text_of(&it.value)));
            // Tiled gives every member a value, where a mode takes none as its own default.
            let members = members.filter(|(_, text)| !text.is_empty());
            (word(&class.name), Properties(members.collect()))
        };
        Ok(Self(file.property_types.into_iter().map(class).collect()))
    }

    /// `own` on top of what the class has.
    pub fn with_defaults(&self, class: &str, own: Properties) -> Properties {
        let mut all = self.0.get(class).cloned().unwrap_or_default();
        all.0.extend(own.0);
        all
    }
}

fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let lines: Vec<String> = items.iter().map(|item| text_of(&item["value"])).collect();
            lines.join("\n")
        }
        Value::Null | Value::Object(_) => String::new(),
        other => other.to_string(),
    }
}
