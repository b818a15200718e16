//! The web build. It is read into memory at the start, and a request only looks a name up, so no
//! path that anyone sends reaches the disk.

use std::{
    collections::BTreeMap,
    io::Read,
    path::{MAIN_SEPARATOR, Path},
};

use anyhow::{Context, Result, ensure};
use axum::{
    body::Bytes,
    http::{HeaderMap, StatusCode, header},
    response::{Html, IntoResponse, Response},
};
use flate2::{Compression, read::GzEncoder};
use tokio::sync::OnceCell;
use walkdir::WalkDir;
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
    media_type: String,
    etag: String,
    /// Made once, off the rooms' threads. A compression layer would do it on them, for every request.
    gzipped: OnceCell<Option<Bytes>>,
}

impl File {
    fn read(path: &Path, route: &str) -> Result<Self> {
        let mut bytes = disk::read(path, SITE_BYTES as usize)?;
        if route == INDEX {
            let page = String::from_utf8_lossy(&bytes);
            bytes = page.replace(MARK[0], MARK[1]).into();
        }
        Ok(Self {
            media_type: match mime_guess::from_path(path).first_or_octet_stream() {
                text if text.type_() == "text" => format!("{text}; charset=utf-8"),
                other => other.to_string(),
            },
            etag: format!("W/\"{:016x}\"", xxh3_64(&bytes)),
            bytes: bytes.into(),
            gzipped: OnceCell::new(),
        })
    }
}

#[derive(Default)]
pub struct Site {
    files: BTreeMap<String, File>,
}

impl Site {
    /// Links and hidden files are left out.
    pub fn load(folder: &Path) -> Result<Self> {
        let place = folder.display();
        ensure!(
            folder.join("index.html").is_file(),
            "{place} has no index.html; run scripts/build-web, and name web/dist"
        );
        let entries = WalkDir::new(folder).min_depth(1).into_iter();
        let shown =
            entries.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        let (mut files, mut total_bytes) = (BTreeMap::new(), 0);
        for (count, entry) in (1..).zip(shown) {
            let entry = entry.context("cannot read the site")?;
            total_bytes += entry.metadata().context("cannot read the site")?.len();
            ensure!(
                total_bytes <= SITE_BYTES && count <= SITE_FILES,
                "{place} is over the limit of {SITE_FILES} files or {} MB; name the folder that scripts/build-web writes",
                SITE_BYTES >> 20
            );
            if entry.file_type().is_file() {
                let within = entry.path().strip_prefix(folder)?.to_string_lossy();
                let route = format!("/{}", within.replace(MAIN_SEPARATOR, "/"));
                let file = File::read(entry.path(), &route)?;
                files.insert(route, file);
            }
        }
        Ok(Self { files })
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
            let value = asked.get(name).and_then(|value| value.to_str().ok());
            value.is_some_and(|value| value.contains(words))
        };
        let headers = [
            (header::CONTENT_TYPE, file.media_type.as_str()),
            (header::CACHE_CONTROL, "no-cache"),
            (header::ETAG, &file.etag),
            (header::VARY, "accept-encoding"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        if says(header::IF_NONE_MATCH, &file.etag) {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        if says(header::ACCEPT_ENCODING, "gzip")
            && let Some(gzipped) = file.gzipped.get_or_init(|| gzip(file.bytes.clone())).await
        {
            let encoding = [(header::CONTENT_ENCODING, "gzip")];
            return (headers, encoding, gzipped.clone()).into_response();
        }
        (headers, file.bytes.clone()).into_response()
    }
}

async fn gzip(bytes: Bytes) -> Option<Bytes> {
    let packing = tokio::task::spawn_blocking(move || {
        let mut packed = Vec::new();
        let mut encoder = GzEncoder::new(&*bytes, Compression::default());
        encoder.read_to_end(&mut packed).ok()?;
        Some(packed.into())
    });
    packing.await.ok()?
}
