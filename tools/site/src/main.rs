//! Makes the static site from the compiled game and `web/src`.
//!
//! Everything but `index.html`, the manifest and the service worker goes in a folder named after
//! a hash of the whole site. A page can then only ever load files of its own version.

use std::{fs, path::Path};

use anyhow::{Context, Result, bail};
use wasm_bindgen_cli_support::Bindgen;
use xxhash_rust::xxh3::Xxh3;

/// These keep their names, and have their `{{placeholders}}` filled in.
const TEMPLATES: [&str; 3] = ["index.html", "manifest.webmanifest", "service-worker.js"];
/// It goes inside `index.html`, so that the loading screen needs nothing else.
const STYLE: &str = "style.css";
const PICTURES: [&str; 4] = [
    "assets/sprites/icon.png",
    "assets/sprites/logo.png",
    "packaging/icons/icon-192.png",
    "packaging/icons/icon-512.png",
];

type Files = Vec<(String, Vec<u8>)>;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [wasm, project, site] = arguments.as_slice() else {
        bail!("usage: boo-site GAME.wasm PROJECT_DIR SITE_DIR");
    };
    let mut files = sources(Path::new(project))?;
    let wasm_bytes = add_bindings(Path::new(wasm), &mut files)?;
    write_site(Path::new(site), files, wasm_bytes)
}

fn read(path: &Path) -> Result<(String, Vec<u8>)> {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    Ok((
        name,
        fs::read(path).with_context(|| format!("cannot read {}", path.display()))?,
    ))
}

fn sources(project: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(project.join("web/src")).context("cannot list web/src")? {
        files.push(read(&entry?.path())?);
    }
    files.retain(|(name, _)| !name.ends_with(".d.ts"));
    for picture in PICTURES {
        files.push(read(&project.join(picture))?);
    }
    files.sort();
    Ok(files)
}

/// Returns the size of the WebAssembly, which the loading bar counts up to.
fn add_bindings(wasm: &Path, files: &mut Files) -> Result<usize> {
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(wasm)
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true);
    let scratch = wasm.with_file_name("bindings");
    bindgen.generate(&scratch)?;
    let [script, module] = ["boo.js", "boo_bg.wasm"].map(|name| read(&scratch.join(name)));
    let (script, module) = (script?, module?);
    let size = module.1.len();
    files.extend([script, module]);
    Ok(size)
}

fn write_site(site: &Path, mut files: Files, wasm_bytes: usize) -> Result<()> {
    let mut hash = Xxh3::new();
    files.iter().for_each(|(_, bytes)| hash.update(bytes));
    let version = format!("{:016x}", hash.digest());
    let style: Vec<u8> = files
        .extract_if(.., |(name, _)| name == STYLE)
        .flat_map(|(_, css)| css)
        .collect();
    let templates: Files = files
        .extract_if(.., |(name, _)| TEMPLATES.contains(&name.as_str()))
        .collect();
    let names: Vec<&str> = files.iter().map(|(name, _)| name.as_str()).collect();

    if site.exists() {
        fs::remove_dir_all(site).with_context(|| format!("cannot clear {}", site.display()))?;
    }
    fs::create_dir_all(site.join(&version))?;
    for (name, bytes) in &files {
        fs::write(site.join(&version).join(name), bytes)?;
    }
    for (name, bytes) in templates {
        let text = String::from_utf8(bytes)?
            .replace("{{version}}", &version)
            .replace("{{files}}", &names.join(" "))
            .replace("{{wasm_bytes}}", &wasm_bytes.to_string())
            .replace("/* {{style}} */", str::from_utf8(&style)?);
        fs::write(site.join(name), text)?;
    }
    Ok(())
}
