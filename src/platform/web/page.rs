//! The bridge to `web/src/page.js`, which owns every element of the page but the picture.

use std::{cell::RefCell, path::Path};

use anyhow::Context;
use wasm_bindgen::prelude::*;
use winit::event_loop::EventLoopProxy;

use crate::{
    files::{Bundle, Key, MAX_FILE_BYTES, bundle},
    platform::runner::Signal,
    ui::Input,
};

#[wasm_bindgen(js_namespace = booPage)]
extern "C" {
    pub fn canvas() -> web_sys::HtmlCanvasElement;
    /// Width and height in device pixels, the pixel ratio, and the four safe-area insets.
    pub fn metrics() -> Vec<f32>;
    /// The URL's parameters: a name, its value, the next name, and so on.
    pub fn parameters() -> Vec<String>;
    #[wasm_bindgen(js_name = isTouchFirst)]
    pub fn is_touch_first() -> bool;
    #[wasm_bindgen(js_name = allowsSound)]
    pub fn allows_sound() -> bool;
    #[wasm_bindgen(js_name = showFacts)]
    pub fn show_facts(names_and_values: Vec<String>);
    #[wasm_bindgen(js_name = showBackend)]
    pub fn show_backend(backend: &str);
    #[wasm_bindgen(js_name = showTextField)]
    pub fn show_text_field(text: Option<&str>, label: &str);
    #[wasm_bindgen(js_name = showReport)]
    pub fn show_report(json: &str, opens: bool);
    /// A message that the game runs on under.
    pub fn warn(message: &str);
    /// The graphics cannot be had.
    #[wasm_bindgen(js_name = showUnsupported)]
    pub fn show_unsupported(detail: &str);
    #[wasm_bindgen(js_name = showCrash)]
    pub fn show_crash(detail: &str);
    #[wasm_bindgen(js_name = setFullscreen)]
    pub fn set_fullscreen(is_on: bool);
    pub fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files(wants_folder: bool);
    pub fn copy(text: &str);
    #[wasm_bindgen(js_name = copyLink)]
    pub fn copy_link(query: &str);
    /// The page's own address, if `boo serve` hosts it.
    #[wasm_bindgen(js_name = ownServer)]
    pub fn own_server() -> Option<String>;

    #[wasm_bindgen(catch, js_name = readStored)]
    pub fn read_stored(name: &str) -> Result<Option<Vec<u8>>, js_sys::Error>;
    #[wasm_bindgen(catch, js_name = writeStored)]
    pub fn write_stored(name: &str, bytes: &[u8]) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(js_name = removeStored)]
    pub fn remove_stored(name: &str);
}

thread_local! {
    static GAME: RefCell<Option<EventLoopProxy<Signal>>> = const { RefCell::new(None) };
}

pub fn connect(proxy: EventLoopProxy<Signal>) {
    GAME.set(Some(proxy));
}

fn send(signal: Signal) {
    if let Some(proxy) = GAME.with_borrow(Clone::clone) {
        let _ = proxy.send_event(signal);
    }
}

/// The page reads at most one byte more than this of a file, which is enough to refuse it.
#[wasm_bindgen(js_name = largestFile)]
pub fn largest_file() -> usize {
    MAX_FILE_BYTES
}

/// The files of one drop or one choice, as the page reads them.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Bundle);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// One that is not in a folder always is.
    #[wasm_bindgen(js_name = isWorthReading)]
    pub fn is_worth_reading(path: &str) -> bool {
        !path.contains('/') || bundle::may_belong(path)
    }

    /// Says whether there is room for more.
    pub fn add(&mut self, path: &str, bytes: Option<Vec<u8>>) -> bool {
        let bytes = bytes.context("the browser could not read it");
        self.0.hold(Path::new(path), bytes, !path.contains('/'))
    }

    pub fn open(self) {
        send(Signal::Input(Input::Files(Box::new(self.0))));
    }
}

/// A button of the page that stands for a key.
#[wasm_bindgen(js_name = tapKey)]
pub fn tap_key(name: &str) {
    if let Some(key) = Key::named(name) {
        send(Signal::Input(Input::Press {
            key,
            is_repeat: false,
        }));
        send(Signal::Input(Input::Release(key)));
    }
}

#[wasm_bindgen(js_name = editText)]
pub fn edit_text(text: String) {
    send(Signal::Input(Input::TextEdited(text)));
}

#[wasm_bindgen(js_name = setFocus)]
pub fn set_focus(has_focus: bool) {
    send(Signal::Input(Input::Focus(has_focus)));
}

#[wasm_bindgen(js_name = savedElsewhere)]
pub fn saved_elsewhere() {
    send(Signal::Input(Input::SavedElsewhere));
}

#[wasm_bindgen(js_name = fullscreenChanged)]
pub fn fullscreen_changed(is_on: bool) {
    send(Signal::Input(Input::Fullscreen(is_on)));
}

#[wasm_bindgen(js_name = contextChanged)]
pub fn context_changed(is_there: bool) {
    send(Signal::Context { is_there });
}

#[wasm_bindgen]
pub fn redraw() {
    send(Signal::Redraw);
}
