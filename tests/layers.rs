//! Imports run one way, as `docs/architecture.md` says.
#![allow(clippy::unwrap_used)]

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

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

/// In these, in every mode, and in the folders within them, no files name each other in a circle.
const WITHOUT_CIRCLES: [&str; 3] = ["src/scene", "src/play", "src/ui"];
/// What every mode's folder has, each as a file or a folder, beside its `mod.rs`.
const MODE_PARTS: [&str; 7] = ["rules", "game", "scene", "hud", "bot", "report", "tests"];

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

/// The code of each file under `path`, without comments and tests.
fn sources(path: &Path) -> Vec<(String, String)> {
    if name_of(path).ends_with("tests") {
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

/// The paths of the tree that `text` starts with, such as `a::{b, c::D}`, and what follows it.
fn paths_at(text: &str) -> (Vec<String>, &str) {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        let mut paths = Vec::new();
        loop {
            let (more, after) = paths_at(rest);
            paths.extend(more.into_iter().filter(|path| !path.is_empty()));
            let end = after.find([',', '}']).unwrap();
            rest = &after[end + 1..];
            if after[end..].starts_with('}') {
                return (paths, rest);
            }
        }
    }
    let end = text.find(|it: char| !it.is_alphanumeric() && it != '_');
    let (name, rest) = text.split_at(end.unwrap_or(text.len()));
    let Some(rest) = rest.strip_prefix("::") else {
        return (vec![name.to_owned()], rest);
    };
    let (tails, rest) = paths_at(rest);
    (
        tails.iter().map(|tail| format!("{name}::{tail}")).collect(),
        rest,
    )
}

/// The paths that follow each `start` in the code.
fn paths_after(start: &str, code: &str) -> Vec<String> {
    let starts = code.match_indices(start).map(|(at, _)| at);
    starts
        .filter(|&at| !code[..at].ends_with("::"))
        .flat_map(|at| paths_at(&code[at + start.len()..]).0)
        .collect()
}

fn first_name(path: &str) -> String {
    path.split("::").next().unwrap().to_owned()
}

/// The modules after each `crate::`, whether alone or in a group.
fn named_modules(code: &str) -> Vec<String> {
    paths_after("crate::", code)
        .iter()
        .map(|path| first_name(path))
        .collect()
}

/// Each path that a file reaches by `crate::` or `super::`, as it would be written from the root.
fn named_paths(file: &str, code: &str) -> Vec<String> {
    let file = file.rsplit_once("src/").unwrap().1.trim_end_matches(".rs");
    let module: Vec<&str> = file.trim_end_matches("/mod").split('/').collect();
    let from_root = |path: String| {
        let outer = &module[..module.len() - 1 - path.matches("super::").count()];
        [outer, &[path.trim_start_matches("super::")]]
            .concat()
            .join("::")
    };
    let relative = paths_after("super::", code).into_iter().map(from_root);
    relative.chain(paths_after("crate::", code)).collect()
}

/// For each child of a folder, the others that it names. An item that the folder's `mod.rs` takes
/// from a child counts as that child's.
fn imports_among_children(folder: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let prefix = folder
        .to_str()
        .unwrap()
        .rsplit_once("src/")
        .unwrap()
        .1
        .replace('/', "::")
        + "::";
    let mut children: BTreeMap<_, _> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .map(|path| (name_of(&path), sources(&path)))
        .collect();
    let mut owners: BTreeMap<String, String> = children
        .keys()
        .map(|child| (child.clone(), child.clone()))
        .collect();
    for path in paths_after("use ", &children.remove("mod").unwrap()[0].1) {
        let child = first_name(path.trim_start_matches("self::"));
        if children.contains_key(&child) {
            owners.insert(path.rsplit("::").next().unwrap().to_owned(), child);
        }
    }
    let named_by = |(child, files): (String, Vec<(String, String)>)| {
        let paths = files
            .iter()
            .flat_map(|(file, code)| named_paths(file, code));
        let named = paths.filter_map(|path| owners.get(&first_name(path.strip_prefix(&prefix)?)));
        let others = named.filter(|&other| *other != child).cloned().collect();
        (child, others)
    };
    children.into_iter().map(named_by).collect()
}

/// The imports that are left once every module that is on no circle has been taken away.
fn circles(mut imports: BTreeMap<String, BTreeSet<String>>) -> BTreeMap<String, BTreeSet<String>> {
    loop {
        let before = imports.clone();
        imports.retain(|module, named| {
            named.retain(|other| before.contains_key(other));
            !named.is_empty() && before.values().any(|named| named.contains(module))
        });
        if imports == before {
            return imports;
        }
    }
}

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap().to_string_lossy().into_owned()
}

fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.is_dir() && name_of(path) != "tests")
        .collect()
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[test]
fn the_scan_finds_every_way_of_naming_a_module() {
    let code = "use crate::{ a::{x, y}, b, c::Z, }; crate::d::f(1, e);";
    assert_eq!(named_modules(code), ["a", "a", "b", "c", "d"]);
    let code = "use super::{b::{self, C as D}}; use super::super::e::*; crate::f::g();";
    assert_eq!(
        named_paths("src/x/y/a/mod.rs", code),
        ["x::y::b::self", "x::y::b::C", "x::e::", "f::g"]
    );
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

#[test]
fn the_search_for_circles_keeps_only_the_modules_on_one() {
    let found = |imports: [(&str, &str); 4]| {
        let entry =
            |(from, to): (&str, &str)| (from.into(), to.chars().map(String::from).collect());
        circles(imports.map(entry).into())
            .into_keys()
            .collect::<String>()
    };
    assert_eq!(found([("a", "bc"), ("b", "c"), ("c", "d"), ("d", "")]), "");
    assert_eq!(
        found([("a", "b"), ("b", "c"), ("c", "bd"), ("d", "")]),
        "bc"
    );
}

#[test]
fn no_files_of_these_folders_name_each_other_in_a_circle() {
    let mut folders = folders_in(&in_repository("src/modes"));
    folders.extend(WITHOUT_CIRCLES.map(in_repository));
    let inner: Vec<PathBuf> = folders.iter().flat_map(|it| folders_in(it)).collect();
    let faults: Vec<_> = (folders.into_iter().chain(inner))
        .map(|folder| (circles(imports_among_children(&folder)), folder))
        .filter(|(circles, _)| !circles.is_empty())
        .collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_mode_has_the_same_parts_under_the_same_names() {
    let modes = folders_in(&in_repository("src/modes"));
    assert!(modes.len() >= 6);
    for mode in modes {
        for part in MODE_PARTS {
            let files = [format!("{part}.rs"), format!("{part}/mod.rs")];
            assert!(
                files.iter().any(|file| mode.join(file).is_file()),
                "{mode:?} has no {part}"
            );
        }
        let front = fs::read_to_string(mode.join("mod.rs")).unwrap();
        assert!(
            front.contains("const INFO")
                && front.contains("impl Mode for")
                && !front.contains("struct "),
            "the mod.rs of {mode:?} is for its INFO and its `impl Mode`, and game is for its state"
        );
    }
}

#[test]
fn nothing_outside_the_modes_names_one() {
    let modes = in_repository("src/modes");
    let names = folders_in(&modes).into_iter().map(|mode| name_of(&mode));
    let spellings: Vec<String> = names
        .flat_map(|name| [format!("{name}::"), format!("\"{name}\"")])
        .collect();
    let mut faults = Vec::new();
    for (file, code) in sources(&in_repository("src")) {
        let path = Path::new(&file);
        if !path.starts_with(&modes) {
            let named = spellings.iter().filter(|name| code.contains(*name));
            faults.extend(named.map(|name| format!("{file} names {name}")));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
