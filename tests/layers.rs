//! Imports run one way, as `docs/architecture.md` says.
#![allow(clippy::unwrap_used)]

use std::{fs, path::Path};

/// A module may name those of the layers below its own.
const LAYERS: [&[&str]; 11] = [
    &["assets", "words"],
    &["sim"],
    &["scene"],
    &["modes"],
    &["net", "audio", "render"],
    &["files"],
    &["play"],
    &["ui", "server", "api"],
    &["platform"],
    &["cli"],
    &["bench"],
];
/// What these may not name, though the layers would allow it.
const BANS: [(&[&str], &[&str]); 3] = [
    (&["render", "audio"], &["modes"]),
    (
        &["sim", "scene", "modes"],
        &[
            "wgpu::",
            "winit::",
            "cpal::",
            "web_time::",
            "std::fs",
            "std::time",
        ],
    ),
    (&["ui", "play", "files", "server", "api"], &["winit::"]),
];

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

/// The code of each file under `path`, without comments and tests.
fn sources(path: &Path) -> Vec<(String, String)> {
    if path
        .file_stem()
        .unwrap()
        .to_string_lossy()
        .ends_with("tests")
    {
        return Vec::new();
    }
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text
        .split("#[cfg(test)]\nmod tests {")
        .next()
        .unwrap()
        .lines();
    let code = code.filter(|line| !line.trim_start().starts_with("//"));
    vec![(path.display().to_string(), code.collect())]
}

/// The modules after each `crate::`, whether alone or in a group.
fn named_modules(code: &str) -> Vec<String> {
    let mut names = Vec::new();
    for rest in code.split("crate::").skip(1) {
        let (mut depth, mut starts) = (0, vec![usize::from(rest.starts_with('{'))]);
        for (at, letter) in rest.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (0, _) => break,
                (1, ',') => starts.push(at + 1),
                _ => {}
            }
        }
        let name = |start: usize| {
            rest[start..]
                .trim_start()
                .chars()
                .take_while(|it| it.is_alphanumeric())
                .collect::<String>()
        };
        names.extend(starts.into_iter().map(name).filter(|name| !name.is_empty()));
    }
    names
}

#[test]
fn the_scan_finds_every_way_of_naming_a_module() {
    let code = "use crate::{ a::{x, y}, b, c::Z, }; crate::d::f(1, e);";
    assert_eq!(named_modules(code), ["a", "b", "c", "d"]);
}

#[test]
fn no_module_names_one_beside_or_above_it() {
    let mut faults = Vec::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = &*path.file_stem().unwrap().to_string_lossy();
        if ["lib", "main", "tests"].contains(&module) {
            continue;
        }
        let layer = layer_of(module).unwrap_or_else(|| panic!("{module} is in no layer"));
        let bans = BANS.iter().filter(|(modules, _)| modules.contains(&module));
        let banned: Vec<&str> = bans
            .flat_map(|(_, banned)| banned.iter().copied())
            .collect();
        for (file, code) in sources(&path) {
            let is_out_of_reach = |name: &String| {
                name != module
                    && (layer_of(name).is_none_or(|other| other >= layer)
                        || banned.contains(&&**name))
            };
            let modules = named_modules(&code).into_iter().filter(is_out_of_reach);
            let crates = banned
                .iter()
                .filter(|name| name.contains(':') && code.contains(**name));
            faults.extend(
                modules
                    .chain(crates.map(|name| name.to_string()))
                    .map(|name| format!("{file} names {name}")),
            );
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn only_the_renderers_front_door_names_its_shortcuts() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = [root.join("src/render"), root.join("shaders")].map(|folder| sources(&folder));
    let names_one = |(_, code): &&(String, String)| {
        ["fast::", "fast/", "Shortcuts"]
            .iter()
            .any(|name| code.contains(name))
    };
    let naming: Vec<&Path> = (files.iter().flatten().filter(names_one))
        .map(|(file, _)| Path::new(file).strip_prefix(root).unwrap())
        .filter(|file| !file.starts_with("src/render/fast"))
        .collect();
    assert_eq!(naming, [Path::new("src/render/mod.rs")]);
}
