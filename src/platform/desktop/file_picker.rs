//! The system's own dialog for choosing files. The game runs on while it is open.

use std::{
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use anyhow::anyhow;
use winit::window::Window;

use crate::{
    files::{MAX_FILE_BYTES, disk},
    ui::Input,
};

const MOST_FILES: usize = 32;
/// rfd tells of a missing dialog as of a cancelled one, but nobody cancels this soon.
const TOO_SOON: Duration = Duration::from_millis(500);

static IS_OPEN: AtomicBool = AtomicBool::new(false);

pub fn open(window: &Window, send: impl Fn(Input) + Send + 'static) {
    if IS_OPEN.swap(true, Ordering::Relaxed) {
        return;
    }
    let start = Instant::now();
    // macOS wants it begun on this thread.
    let picking = rfd::AsyncFileDialog::new()
        .set_title("Open a level, skin or replay")
        .set_parent(window)
        .pick_files();
    let waiter = std::thread::Builder::new().spawn(move || {
        let picked = pollster::block_on(picking);
        let paths = picked.map(|files| files.iter().map(|file| file.path().into()).collect());
        IS_OPEN.store(false, Ordering::Relaxed);
        inputs(paths, start.elapsed()).into_iter().for_each(send);
    });
    if waiter.is_err() {
        IS_OPEN.store(false, Ordering::Relaxed);
    }
}

fn inputs(picked: Option<Vec<PathBuf>>, after: Duration) -> Vec<Input> {
    let refusal = |why| Input::File {
        name: "Cannot open files".to_owned(),
        bytes: Err(why),
    };
    match picked {
        Some(paths) if paths.len() > MOST_FILES => {
            vec![refusal(anyhow!("choose at most {MOST_FILES} at once"))]
        }
        Some(paths) => paths.iter().filter_map(|path| read(path)).collect(),
        None if after < TOO_SOON && cfg!(target_os = "linux") => vec![refusal(anyhow!(
            "this desktop has no file picker; install xdg-desktop-portal or zenity"
        ))],
        None => Vec::new(),
    }
}

pub fn read(path: &Path) -> Option<Input> {
    Some(Input::File {
        name: path.file_name()?.to_string_lossy().into_owned(),
        bytes: disk::read(path, MAX_FILE_BYTES),
    })
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_missing_picker_and_too_many_files_are_told_and_a_cancelled_one_is_not() {
        let said = |picked, ms| format!("{:?}", inputs(picked, Duration::from_millis(ms)));
        assert!(said(None, 20).contains("zenity"));
        assert_eq!(said(None, 2000), "[]");
        assert!(said(Some(vec!["a.png".into(); 33]), 2000).contains("at most 32"));
    }
}
