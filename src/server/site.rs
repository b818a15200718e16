//! The web build. It is read into memory at the start, and a request only looks a name up, so no
//! path that anyone sends reaches the disk.

use std::{collections::BTreeMap, fs, io::Read, path::Path};

use anyhow::{Result, bail};
use axum::{
    body::Bytes,
    http::{HeaderMap, HeaderValue, StatusCode, header},
    response::{Html, IntoResponse, Response},
};
use flate2::{Compression, read::GzEncoder};
use tokio::sync::OnceCell;
use xxhash_rust::xxh3::xxh3_64;

use super::limits::{SITE_BYTES, SITE_FILES};
use crate::files::disk;

const INDEX: &str = "/index.html";
/// Tells the page that its own host has rooms and scores. On a static host it asks for neither.
const MARK: [&str; 2] = [
    r#"name="boo-server" content="""#,
    r#"name="boo-server" content=".""#,
];
const NO_SITE: &str = "<!doctype html><title>Boo</title><p>This Boo server has rooms and \
    <a href=scores>scores</a>, and no web build. Play with <code>boo join</code> and this \
    address, or start the server with <code>--web DIR</code>.";

struct File {
    bytes: Bytes,
    tag: String,
    gzipped: OnceCell<Option<Bytes>>,
}

#[derive(Default)]
pub struct Site {
    files: BTreeMap<String, File>,
    bytes: u64,
    entries_seen: usize,
}

impl Site {
    pub fn load(folder: &Path) -> Result<Self> {
        if !folder.join("index.html").is_file() {
            bail!(
                "{} has no index.html; run scripts/build-web, and name web/dist",
                folder.display()
            );
        }
        let mut site = Self::default();
        site.add_folder(folder, "")?;
        Ok(site)
    }

    /// Links and hidden files are left out.
    fn add_folder(&mut self, folder: &Path, route: &str) -> Result<()> {
        let unreadable = |error| disk::describe("read", folder, &error);
        for entry in fs::read_dir(folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let route = format!("{route}/{}", entry.file_name().to_string_lossy());
            if route.contains("/.") {
                continue;
            }
            let found = entry.metadata().map_err(unreadable)?;
            self.entries_seen += 1;
            self.bytes += found.len();
            if self.bytes > SITE_BYTES || self.entries_seen > SITE_FILES {
                bail!(
                    "{} is over the limit of {SITE_FILES} files or {} MB; name the folder that scripts/build-web writes",
                    folder.display(),
                    SITE_BYTES >> 20
                );
            }
            if found.is_dir() {
                self.add_folder(&entry.path(), &route)?;
            } else if found.is_file() {
                let mut bytes = disk::read(&entry.path(), SITE_BYTES as usize)?;
                if route == INDEX {
                    bytes = String::from_utf8_lossy(&bytes)
                        .replace(MARK[0], MARK[1])
                        .into();
                }
                let tag = format!("W/\"{:016x}\"", xxh3_64(&bytes));
                self.files.insert(
                    route,
                    File {
                        bytes: bytes.into(),
                        tag,
                        gzipped: OnceCell::new(),
                    },
                );
            }
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.files.len()
    }

    pub async fn serve(&self, path: &str, asked: &HeaderMap) -> Response {
        let path = if path == "/" { INDEX } else { path };
        let Some(file) = self.files.get(path) else {
            return match path {
                INDEX => Html(NO_SITE).into_response(),
                _ => (StatusCode::NOT_FOUND, "There is no such file.\n").into_response(),
            };
        };
        let says = |name, words: &str| {
            let value = asked
                .get(name)
                .and_then(|value: &HeaderValue| value.to_str().ok());
            value.is_some_and(|value| value.contains(words))
        };
        let headers = [
            (header::CONTENT_TYPE, media_type(path)),
            (header::CACHE_CONTROL, "no-cache"),
            (header::ETAG, &file.tag),
            (header::VARY, "accept-encoding"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        if says(header::IF_NONE_MATCH, &file.tag) {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        if says(header::ACCEPT_ENCODING, "gzip")
            && let Some(gzipped) = file.gzipped.get_or_init(|| gzip(file.bytes.clone())).await
        {
            return (
                headers,
                [(header::CONTENT_ENCODING, "gzip")],
                gzipped.clone(),
            )
                .into_response();
        }
        (headers, file.bytes.clone()).into_response()
    }
}

async fn gzip(bytes: Bytes) -> Option<Bytes> {
    let packing = tokio::task::spawn_blocking(move || {
        let mut packed = Vec::new();
        GzEncoder::new(&*bytes, Compression::default())
            .read_to_end(&mut packed)
            .ok()?;
        Some(packed.into())
    });
    packing.await.ok()?
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "txt" => "text/plain; charset=utf-8",
        "json" => "application/json",
        "webmanifest" => "application/manifest+json",
        "wasm" => "application/wasm",
        "png" => "image/png",
        "svg" => "image/svg+xml",
        _ => "application/octet-stream",
    }
}
