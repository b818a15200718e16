//! Reads a score from its text into notes in time order. `docs/sound.md` gives the notation.

use std::{
    collections::BTreeMap,
    sync::{LazyLock, OnceLock},
};

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use super::synth::{Note, Patch, semitones};
use crate::assets;

static INSTRUMENTS: LazyLock<BTreeMap<String, Patch>> =
    LazyLock::new(|| assets::table("sounds/instruments"));

/// Notes between the beats are played this much softer, which gives a line its lilt.
const OFFBEAT_GAIN: f32 = 0.8;

pub struct Score {
    pub layers: Vec<Layer>,
    pub notes: Vec<TimedNote>,
    pub section_starts_s: Vec<f64>,
    pub length_s: f64,
}

pub struct TimedNote {
    pub start_s: f64,
    pub layer: usize,
    pub note: Note,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    /// The pressures at which it begins to be heard and is at full level. Without them, it always
    /// plays.
    fades_in: Option<[f32; 2]>,
    tracks: BTreeMap<String, Track>,
}

impl Layer {
    pub fn level(&self, pressure: f32) -> f32 {
        self.fades_in.map_or(1.0, |[silent, full]| {
            ((pressure - silent) / (full - silent).max(f32::EPSILON)).clamp(0.0, 1.0)
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Track {
    instrument: String,
    gain: f32,
    #[serde(default)]
    pan: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScoreFile {
    beats_per_minute: f64,
    beats_per_bar: usize,
    bars_per_section: usize,
    /// The share of a beat that its first step takes: 0.5 is straight.
    swing: f64,
    form: Vec<String>,
    layers: Vec<Layer>,
    /// Each section's lines, by the name of their track.
    sections: BTreeMap<String, BTreeMap<String, String>>,
}

impl Score {
    /// One of `assets/sounds/scores/`. Any other name, or none, gets the title screen's.
    pub fn named(name: Option<&str>) -> &'static Self {
        type Unread = (&'static [u8], OnceLock<Score>);
        static SCORES: LazyLock<BTreeMap<&str, Unread>> = LazyLock::new(|| {
            let files = assets::files("sounds/scores", "toml").into_iter();
            files
                .map(|(name, bytes)| (name, (bytes, OnceLock::new())))
                .collect()
        });
        let found = name.and_then(|name| SCORES.get(name));
        let (bytes, score) = found.unwrap_or(&SCORES["night-watch"]);
        score.get_or_init(|| {
            Self::parse(&String::from_utf8_lossy(bytes)).expect("the embedded scores are valid")
        })
    }

    fn parse(text: &str) -> Result<Self> {
        let file: ScoreFile = toml::from_str(text)?;
        let mut notes = Vec::new();
        let mut section_starts_s = Vec::new();
        for (index, name) in file.form.iter().enumerate() {
            let first_step = index * file.steps_per_section();
            section_starts_s.push(file.time_s(first_step));
            let lines = file.sections.get(name);
            for (track, line) in lines.with_context(|| format!("there is no section {name}"))? {
                file.read_line(track, line, first_step, &mut notes)
                    .with_context(|| format!("{name}.{track}"))?;
            }
        }
        notes.sort_by(|a, b| a.start_s.total_cmp(&b.start_s));
        Ok(Self {
            length_s: file.time_s(file.form.len() * file.steps_per_section()),
            layers: file.layers,
            notes,
            section_starts_s,
        })
    }
}

impl ScoreFile {
    fn steps_per_bar(&self) -> usize {
        2 * self.beats_per_bar
    }

    fn steps_per_section(&self) -> usize {
        self.bars_per_section * self.steps_per_bar()
    }

    fn time_s(&self, step: usize) -> f64 {
        ((step / 2) as f64 + (step % 2) as f64 * self.swing) * 60.0 / self.beats_per_minute
    }

    fn read_line(
        &self,
        track_name: &str,
        line: &str,
        first_step: usize,
        notes: &mut Vec<TimedNote>,
    ) -> Result<()> {
        let (layer, track) = (self.layers.iter().enumerate())
            .find_map(|(index, layer)| Some((index, layer.tracks.get(track_name)?)))
            .context("no layer has this track")?;
        let patch = (INSTRUMENTS.get(&track.instrument))
            .with_context(|| format!("there is no instrument {}", track.instrument))?;
        let steps = self.split_steps(line)?;
        for (index, &chord) in steps.iter().enumerate() {
            if matches!(chord, "." | "-") {
                continue;
            }
            let ties = steps[index + 1..].iter().take_while(|&&step| step == "-");
            let step = first_step + index;
            let start_s = self.time_s(step);
            let length_s = self.time_s(step + 1 + ties.count()) - start_s;
            let accent = if step % 2 == 1 { OFFBEAT_GAIN } else { 1.0 };
            for name in chord.split('+') {
                let note = Note {
                    patch,
                    pitch: pitch_of(name).with_context(|| format!("{name} is not a note"))?,
                    gain: track.gain * accent,
                    pan: track.pan,
                    length_s: length_s as f32,
                };
                notes.push(TimedNote {
                    start_s,
                    layer,
                    note,
                });
            }
        }
        Ok(())
    }

    /// A whole section's steps: a line of fewer bars repeats.
    fn split_steps<'a>(&self, line: &'a str) -> Result<Vec<&'a str>> {
        let mut steps = Vec::new();
        let bars = line.split(['|', '\n']).filter(|bar| !bar.trim().is_empty());
        for (index, bar) in bars.enumerate() {
            steps.extend(bar.split_whitespace());
            if steps.len() != (index + 1) * self.steps_per_bar() {
                let (bar, wanted) = (index + 1, self.steps_per_bar());
                bail!("bar {bar} does not have {wanted} steps");
            }
        }
        match self.steps_per_section().checked_rem(steps.len()) {
            Some(0) => Ok(steps.repeat(self.steps_per_section() / steps.len())),
            _ => bail!("its bars do not fill the section evenly"),
        }
    }
}

/// The hertz of a note such as `F#4`. `x` strikes a drum, which has its own pitch.
fn pitch_of(name: &str) -> Option<f32> {
    if name == "x" {
        return Some(1.0);
    }
    let (letter, rest) = name.split_at_checked(1)?;
    let above_c = "C D EF G A B".find(letter)? as f32;
    let (accidental, octave) = match rest.split_at_checked(1)? {
        ("#", octave) => (1.0, octave),
        ("b", octave) => (-1.0, octave),
        _ => (0.0, rest),
    };
    let octave = f32::from(octave.parse::<u8>().ok()?);
    Some(440.0 * semitones(12.0 * (octave - 4.0) + above_c + accidental - 9.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::Refused;

    fn with_line(line: &str) -> Result<Score> {
        Score::parse(&format!(
            "beats_per_minute = 60\nbeats_per_bar = 2\nbars_per_section = 2\nswing = 0.75
            form = ['a']
            layers = [{{ tracks.tune = {{ instrument = 'celesta', gain = 1 }} }}]
            sections.a.tune = '{line}'"
        ))
    }

    #[test]
    fn notes_are_in_tune() {
        for (name, hz) in [
            ("A4", 440.0),
            ("C4", 261.63),
            ("F#5", 739.99),
            ("Bb1", 58.27),
        ] {
            assert!((pitch_of(name).unwrap() - hz).abs() < 0.01, "{name}");
        }
    }

    #[test]
    fn a_line_swings_ties_and_repeats() {
        let score = with_line("A4 - . C5+E5").unwrap();
        let times = score.notes.iter().map(|n| (n.start_s, n.note.length_s));
        let bar = |at| [(at, 1.0), (at + 1.75, 0.25), (at + 1.75, 0.25)];
        assert_eq!(times.collect::<Vec<_>>(), [bar(0.0), bar(2.0)].concat());
        assert_eq!(score.length_s, 4.0);
    }

    #[test]
    fn mistakes_say_where_they_are() {
        let error = |line| with_line(line).refusal();
        assert_eq!(error("H4 . . ."), "a.tune: H4 is not a note");
        assert_eq!(error("x . . . | x"), "a.tune: bar 2 does not have 4 steps");
        assert!(error("").contains("do not fill"));
    }
}
