//! The browser's speakers. `web/src/speaker.js` asks for samples, and says when each is played.

use std::sync::{Arc, Mutex};

use wasm_bindgen::prelude::*;

use crate::audio::{director::Director, mixer::Mixer};

const FRAMES_PER_S: u32 = 48_000;

#[wasm_bindgen(js_namespace = booPage)]
extern "C" {
    /// `mix` takes a count of frames, and gives all their left samples and then all their right.
    #[wasm_bindgen(catch, js_name = playSound)]
    fn play_sound(frames_per_s: u32, mix: JsValue) -> Result<(), JsValue>;
}

/// It plays for as long as the page is open.
pub struct Speaker;

impl Speaker {
    pub fn open(director: Arc<Mutex<Director>>) -> Option<Self> {
        let mut mixer = Mixer::new(FRAMES_PER_S, director.lock().ok()?.mood());
        let mix = Closure::<dyn FnMut(usize) -> Vec<f32>>::new(move |frames: usize| {
            if let Ok(mut director) = director.try_lock() {
                mixer.follow(&mut director);
            }
            let mut samples = vec![0.0; 2 * frames];
            for frame in 0..frames {
                [samples[frame], samples[frames + frame]] = mixer.next_frame();
            }
            samples
        });
        play_sound(FRAMES_PER_S, mix.into_js_value()).ok()?;
        Some(Self)
    }
}
