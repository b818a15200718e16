//! The browser's speakers. It follows changes of device by itself.

use std::sync::{Arc, Mutex};

use crate::audio::director::Director;

pub struct Speaker {
    _stream: cpal::Stream,
}

impl Speaker {
    pub fn open(director: Arc<Mutex<Director>>) -> Option<Self> {
        super::start_stream(&director, |_| {}).map(|_stream| Self { _stream })
    }
}
