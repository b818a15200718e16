//! The system's own dialog for choosing files. The game runs on while it is open.

use std::{
    path::PathBuf,
    pin::Pin,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use anyhow::anyhow;
use winit::window::Window;

use crate::{
    files::{Bundle, disk::Disk},
    ui::Input,
};

/// rfd tells of a missing dialog as of a cancelled one, but nobody cancels this soon.
const TOO_SOON: Duration = Duration::from_millis(500);

static IS_OPEN: AtomicBool = AtomicBool::new(false);

type Picking = Pin<Box<dyn Future<Output = Option<Vec<rfd::FileHandle>>> + Send>>;

/// No system's dialog takes files and folders alike.
pub fn open(window: &Window, wants_folder: bool, send: impl Fn(Input) + Send + 'static) {
    if IS_OPEN.swap(true, Ordering::Relaxed) {
        return;
    }
    let start = Instant::now();
    // macOS wants it begun on this thread.
    let dialog = rfd::AsyncFileDialog::new().set_parent(window);
    let picking: Picking = match wants_folder {
        true => Box::pin(dialog.set_title("Open a folder").pick_folders()),
        false => Box::pin(
            dialog
                .set_title("Open a level, skin or replay")
                .pick_files(),
        ),
    };
    let waiter = std::thread::Builder::new().spawn(move || {
        let picked = pollster::block_on(picking);
        let paths = picked.map(|files| files.iter().map(|file| file.path().into()).collect());
        IS_OPEN.store(false, Ordering::Relaxed);
        input(paths, start.elapsed()).into_iter().for_each(send);
    });
    if waiter.is_err() {
        IS_OPEN.store(false, Ordering::Relaxed);
    }
}

fn input(picked: Option<Vec<PathBuf>>, after: Duration) -> Option<Input> {
    let is_missing = picked.is_none() && after < TOO_SOON && cfg!(target_os = "linux");
    let paths = picked.or(is_missing.then(Vec::new))?;
    let mut bundle = Bundle::of_paths(&paths, &Disk::default());
    bundle.failures.extend(
        is_missing.then(|| {
            anyhow!("this desktop has no file picker; install xdg-desktop-portal or zenity")
        }),
    );
    Some(Input::Files(Box::new(bundle)))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_missing_picker_is_told_and_a_cancelled_one_is_not() {
        let said = |ms| format!("{:?}", input(None, Duration::from_millis(ms)));
        assert!(said(20).contains("zenity"));
        assert_eq!(said(2000), "None");
    }
}
