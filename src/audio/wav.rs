//! Writes the mix to a file instead of a device.

use std::io::{self, BufWriter, Seek, Write};

use super::{Stage, Volumes, director::Director, mixer::Mixer};
use crate::sim::{Ambience, Event, TICKS_PER_SECOND};

const FRAMES_PER_S: u32 = 48_000;
const FRAMES_PER_TICK: u32 = FRAMES_PER_S / TICKS_PER_SECOND;
/// A WAV file counts its bytes in 32 bits, which is a little over six hours.
const MAX_SAMPLES: u32 = 6 * 3600 * FRAMES_PER_S * 2;

/// Streams a run's sound at the default volumes to a 16-bit stereo 48 kHz WAV file. The same
/// ticks always give the same bytes.
pub struct WavRecorder<File: Write + Seek> {
    director: Director,
    mixer: Mixer,
    writer: hound::WavWriter<BufWriter<File>>,
}

impl<File: Write + Seek> WavRecorder<File> {
    pub fn new(file: File) -> io::Result<Self> {
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: FRAMES_PER_S,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let director = Director::new(Volumes::default(), Stage::Playing);
        Ok(Self {
            writer: hound::WavWriter::new(BufWriter::new(file), format).map_err(io_error)?,
            mixer: Mixer::new(FRAMES_PER_S, director.mood()),
            director,
        })
    }

    /// Writes exactly 800 frames.
    pub fn tick(&mut self, events: &[Event], ambience: &Ambience) -> io::Result<()> {
        self.director.tick(events, ambience);
        self.write_tick(|_| 1.0)
    }

    /// Lets the last sounds ring out for `tail_ticks` more, and completes the file.
    pub fn finish(mut self, tail_ticks: u32) -> io::Result<()> {
        self.director.set_stage(Stage::Over);
        for _ in 1..tail_ticks {
            self.write_tick(|_| 1.0)?;
        }
        if tail_ticks > 0 {
            // Whatever still rings must not end in a click.
            self.write_tick(|frame| 1.0 - (frame + 1) as f32 / FRAMES_PER_TICK as f32)?;
        }
        self.writer.finalize().map_err(io_error)
    }

    fn write_tick(&mut self, gain_at: impl Fn(u32) -> f32) -> io::Result<()> {
        if self.writer.len() >= MAX_SAMPLES {
            let message = "a WAV file holds at most six hours of sound";
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        self.mixer.follow(&mut self.director);
        let mut samples = self.writer.get_i16_writer(2 * FRAMES_PER_TICK);
        for frame in 0..FRAMES_PER_TICK {
            let scale = gain_at(frame) * f32::from(i16::MAX);
            for sample in self.mixer.next_frame() {
                samples.write_sample((sample * scale).round() as i16);
            }
        }
        samples.flush().map_err(io_error)
    }
}

fn io_error(error: hound::Error) -> io::Error {
    match error {
        hound::Error::IoError(error) => error,
        other => io::Error::other(other),
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::sim::Cue;

    #[test]
    fn the_same_ticks_give_the_same_file() {
        let mut files = [Vec::new(), Vec::new()];
        for file in &mut files {
            let mut recorder = WavRecorder::new(io::Cursor::new(file)).unwrap();
            let events = [Cue::Banished, Cue::Footstep].map(|cue| Event {
                cue,
                pos: Vec2::new(100.0, 0.0),
                count: 3,
            });
            for _ in 0..30 {
                recorder.tick(&events, &Ambience::default()).unwrap();
            }
            recorder.finish(7).unwrap();
        }
        let [a, b] = files;
        assert!(a == b);

        let reader = hound::WavReader::new(a.as_slice()).unwrap();
        assert_eq!(
            (reader.spec().channels, reader.spec().sample_rate),
            (2, 48_000)
        );
        assert_eq!(reader.duration(), 37 * 800);
        let samples: Vec<i16> = reader.into_samples().map(Result::unwrap).collect();
        assert!(samples.iter().any(|&sample| sample > 3000));
        assert!(samples.ends_with(&[0, 0]));
    }
}
