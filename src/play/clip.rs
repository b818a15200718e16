//! A finished game's last seconds as a GIF. It is made a little at a time, so that the window stays
//! alive, and on a page nothing may wait for the GPU.

use anyhow::{Result, anyhow, ensure};
use web_time::{Duration, Instant};

use super::{Game, marks::Marks};
use crate::{
    files::{
        Replay,
        gif::{Colours, Encoder, PALETTE_PICTURES, TICKS_PER_FRAME, USUAL_SIZE},
    },
    render::{Gpu, Offscreen, Readback, RenderOptions},
    scene::{Art, Display, Moment, Scene, Viewport, looks::Looks},
    sim::{TICKS_PER_SECOND, memory, swarm::BYTES_PER_BOO},
};

pub const CLIP_SECONDS: u32 = 8;
/// The part of it that comes after the game's end.
const AFTERMATH_TICKS: u32 = 48;
/// What chat services take. Where the whole picture moves, frames are dropped to keep within it.
const MOST_BYTES: usize = 7_000_000;
/// As many as take about a frame or two to learn from.
const PALETTE_SAMPLES: usize = 40_000;
const SLICE: Duration = Duration::from_millis(30);
/// The HUD is laid out as on a small page, so that it can be read at half the size.
const PIXEL_RATIO: f32 = 0.9;

/// How the player sees the game.
#[derive(Clone, Copy)]
pub struct ClipStyle {
    pub options: RenderOptions,
    pub looks: Looks,
    pub calm: bool,
    pub brightness: f32,
}

enum Stage {
    /// Playing the game again, up to the first frame.
    Seeking,
    /// Choosing the colours, with a copy of the game at the first frame.
    Sampling(Colours, Box<Game>),
    Encoding(Box<Encoder<Vec<u8>>>),
    Done,
}

pub struct Clip {
    replay: Replay,
    marks: Marks,
    style: ClipStyle,
    game: Game,
    offscreen: Offscreen,
    first_tick: u32,
    frames: u32,
    /// The next one to take, and its picture if that is on its way.
    frame: u32,
    readback: Option<Readback>,
    /// What the latest frame took in the file.
    frame_bytes: usize,
    stage: Stage,
}

impl Clip {
    pub fn new(replay: Replay, marks: Marks, style: ClipStyle, gpu: Gpu) -> Result<Self> {
        let end = replay.ticks() + AFTERMATH_TICKS;
        let first_tick = end.saturating_sub(CLIP_SECONDS * TICKS_PER_SECOND);
        Ok(Self {
            game: Game::start(replay.setup.clone())?,
            offscreen: Offscreen::new(gpu, USUAL_SIZE)?,
            frames: (end - first_tick) / TICKS_PER_FRAME,
            replay,
            marks,
            style,
            first_tick,
            frame: 0,
            readback: None,
            frame_bytes: 0,
            stage: Stage::Seeking,
        })
    }

    pub fn file_name(&self) -> String {
        self.replay.file_name().replace(Replay::EXTENSION, "gif")
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let taken = self.frame.min(self.frames) as f32 / self.frames as f32;
        match self.stage {
            Stage::Seeking => 0.2 * self.game.status().ticks as f32 / self.first_tick.max(1) as f32,
            Stage::Sampling(..) => 0.2 + 0.1 * taken,
            Stage::Encoding(_) => 0.3 + 0.7 * taken,
            Stage::Done => 1.0,
        }
    }

    /// Works for a slice of time, and gives the file once it is whole.
    pub fn advance(&mut self, art: &Art) -> Result<Option<Vec<u8>>> {
        let start = Instant::now();
        while start.elapsed() < SLICE {
            if self.frame >= self.frames {
                return self.end_stage();
            }
            if let Some(readback) = &self.readback {
                let Some(picture) = readback.poll()? else {
                    break;
                };
                self.readback = None;
                self.take(&picture)?;
            } else if self.tick() < self.first_tick + self.frame * TICKS_PER_FRAME {
                self.step()?;
            } else if let Stage::Seeking = self.stage {
                return self.end_stage();
            } else {
                self.readback = Some(self.draw(art));
            }
        }
        Ok(None)
    }

    fn tick(&self) -> u32 {
        self.game.status().ticks + self.game.effects.overtime()
    }

    fn step(&mut self) -> Result<()> {
        if !self.game.follow(&self.replay.tracks) {
            self.game.check_memory()?;
            ensure!(self.game.is_over(), "the game has not ended");
            self.game.step(&[]);
        }
        Ok(())
    }

    fn draw(&mut self, art: &Art) -> Readback {
        let viewport = Viewport::new(Display {
            page_pixel_ratio: Some(PIXEL_RATIO),
            ..Display::plain(USUAL_SIZE)
        });
        let moment = Moment {
            calm: self.style.calm,
            ..Moment::LATEST_TICK
        };
        let mut scene = Scene::new(art, viewport, moment);
        scene.looks = self.style.looks;
        scene.to_beat = (self.marks).shown(self.game.status(), self.game.effects.overtime());
        self.game.draw(&mut scene);
        scene.lighting.ambient *= self.style.brightness;
        self.offscreen.submit(&scene, &self.style.options)
    }

    fn take(&mut self, picture: &image::RgbImage) -> Result<()> {
        match &mut self.stage {
            Stage::Sampling(colours, _) => {
                colours.add(picture);
                self.frame += self.frames.div_ceil(PALETTE_PICTURES);
            }
            Stage::Encoding(encoder) => {
                let (before, left) = (encoder.written().len(), self.frames - self.frame);
                let share = (MOST_BYTES.saturating_sub(before) / left as usize).max(1);
                let lasts = self.frame_bytes.div_ceil(share).clamp(1, left as usize);
                encoder.add(picture, lasts as u16).map_err(plainly)?;
                // The first frame is whole, and says nothing of those that follow it.
                if self.frame > 0 {
                    self.frame_bytes = encoder.written().len() - before;
                }
                self.frame += lasts as u32;
            }
            Stage::Seeking | Stage::Done => {}
        }
        Ok(())
    }

    fn end_stage(&mut self) -> Result<Option<Vec<u8>>> {
        self.stage = match std::mem::replace(&mut self.stage, Stage::Done) {
            Stage::Seeking => {
                memory::check_room(self.game.status().boos * BYTES_PER_BOO, "the GIF")?;
                Stage::Sampling(Colours::default(), Box::new(self.game.clone()))
            }
            Stage::Sampling(colours, at_first_frame) => {
                (self.game, self.frame) = (*at_first_frame, 0);
                let palette = colours.palette(PALETTE_SAMPLES);
                let encoder = Encoder::new(Vec::new(), USUAL_SIZE, palette).map_err(plainly)?;
                Stage::Encoding(Box::new(encoder))
            }
            Stage::Encoding(encoder) => return encoder.finish().map(Some).map_err(plainly),
            Stage::Done => Stage::Done,
        };
        Ok(None)
    }
}

/// As a cause it would be said twice.
fn plainly(error: gif::EncodingError) -> anyhow::Error {
    anyhow!("{error}")
}
