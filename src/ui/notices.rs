//! Short messages along the bottom of any screen: a save that failed, a file set aside.

use std::{io::Write, time::Duration};

use glam::vec2;

use crate::scene::{Align, Overlay, Rect, palette};

const SHOWN_FOR: Duration = Duration::from_secs(8);
/// A long one stays for as long as it takes to read.
const PER_LETTER: Duration = Duration::from_millis(80);
const MOST_SHOWN: usize = 3;
const GAP_PX: f32 = 4.0;
const LINE_PX: f32 = 20.0;

#[derive(Default)]
pub struct Notices(Vec<(String, Duration)>);

fn lifetime(text: &str) -> Duration {
    SHOWN_FOR.max(PER_LETTER * text.chars().count() as u32)
}

impl Notices {
    /// News that is only worth seeing now.
    pub fn info(&mut self, text: String) {
        self.withdraw(&text);
        self.0.push((text, Duration::ZERO));
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    pub fn withdraw(&mut self, text: &str) {
        self.0.retain(|(shown, _)| shown != text);
    }

    /// Trouble, which also goes to the terminal if there is one.
    pub fn warn(&mut self, error: anyhow::Error) {
        let text = format!("{error:#}");
        let _ = writeln!(std::io::stderr(), "boo: {text}");
        self.info(text);
    }

    pub fn report(&mut self, outcome: anyhow::Result<()>) {
        outcome.unwrap_or_else(|error| self.warn(error));
    }

    /// Starts each one's time afresh.
    pub fn renew(&mut self) {
        self.0.iter_mut().for_each(|(_, age)| *age = Duration::ZERO);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn advance(&mut self, elapsed: Duration) {
        for (_, age) in &mut self.0 {
            // A new notice is not charged for the idle time before it.
            *age += if age.is_zero() {
                Duration::from_nanos(1)
            } else {
                elapsed
            };
        }
        self.0.retain(|(text, age)| *age < lifetime(text));
    }

    /// The time until one goes away.
    pub fn next_change(&self) -> Option<Duration> {
        self.0.iter().map(|(text, age)| lifetime(text) - *age).min()
    }

    pub fn latest(&self) -> Option<&str> {
        self.0.last().map(|(text, _)| text.as_str())
    }

    /// They stand at the bottom. If that would cover the screen's `buttons`, they stand above those.
    pub fn draw(&self, overlay: &mut Overlay, buttons: impl FnOnce() -> Option<Rect>) {
        if self.0.is_empty() {
            return;
        }
        let bounds = overlay.bounds.shrunk(8.0);
        let width = (bounds.size().x - 8.0).min(900.0);
        let wrapped = |(text, _): &(String, Duration)| -> Vec<String> {
            text.lines()
                .flat_map(|line| overlay.wrap(line, width - 40.0))
                .collect()
        };
        let notices: Vec<Vec<String>> = self.0.iter().map(wrapped).collect();
        let height_of = |lines: &[String]| lines.len() as f32 * LINE_PX + 24.0;
        let all_px = notices
            .iter()
            .map(|lines| height_of(lines) + GAP_PX)
            .sum::<f32>()
            - GAP_PX;
        let mut top = bounds.max.y - all_px;
        if let Some(buttons) = buttons().filter(|buttons| buttons.max.y > top) {
            top = top.min(buttons.min.y - GAP_PX - all_px).max(bounds.min.y);
        }
        for lines in &notices {
            let size = vec2(width, height_of(lines));
            let centre = bounds.centre().with_y(top + size.y / 2.0);
            overlay.panel(Rect::around(centre, size));
            overlay.lines(
                lines,
                centre.with_y(top + 22.0),
                Align::Centre,
                LINE_PX,
                palette::TEXT,
            );
            top += size.y + GAP_PX;
        }
    }
}
