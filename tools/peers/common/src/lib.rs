//! What the peer benchmarks share: the flags, the swarm, the clock and the report.

use std::fs::File;
use std::io::{BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::exit;
use std::time::Instant;

pub const WIDTH: u32 = 1280;
pub const HEIGHT: u32 = 720;
pub const SPRITE_WIDTH: u32 = 28;
pub const SPRITE_HEIGHT: u32 = 24;

const MAX_BOOS: u32 = 16_000_000;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Prints the error and ends the process.
pub fn fail(error: impl std::fmt::Display) -> ! {
    eprintln!("error: {error}");
    exit(1)
}

pub struct Options {
    pub engine: &'static str,
    /// Which of the engine's ways of drawing to use.
    pub variant: &'static str,
    pub boos: u32,
    pub frames: u32,
    pub warmup: u32,
    pub sprite: PathBuf,
    pub png: Option<PathBuf>,
}

impl Options {
    /// Reads the command line, or exits with the usage. The first variant is the default.
    pub fn from_args(engine: &'static str, variants: &[&'static str]) -> Self {
        let usage = format!(
            "usage: peer-{engine} --sprite FILE [--boos N] [--frames N] [--warmup N] \
             [--variant {}] [--png FILE]",
            variants.join("|")
        );
        let mut args = pico_args::Arguments::from_env();
        if args.contains(["-h", "--help"]) {
            println!("{usage}");
            exit(0);
        }
        Self::parse(engine, variants, args).unwrap_or_else(|error| {
            eprintln!("error: {error}\n{usage}");
            exit(2)
        })
    }

    fn parse(
        engine: &'static str,
        variants: &[&'static str],
        mut args: pico_args::Arguments,
    ) -> Result<Self> {
        let wanted: Option<String> = args.opt_value_from_str("--variant")?;
        let options = Self {
            engine,
            variant: variants
                .iter()
                .find(|name| wanted.as_ref().is_none_or(|wanted| wanted == *name))
                .ok_or("unknown --variant")?,
            boos: args.opt_value_from_str("--boos")?.unwrap_or(10_000),
            frames: args.opt_value_from_str("--frames")?.unwrap_or(100),
            warmup: args.opt_value_from_str("--warmup")?.unwrap_or(5),
            sprite: args.value_from_str("--sprite")?,
            png: args.opt_value_from_str("--png")?,
        };
        if let Some(extra) = args.finish().first() {
            return Err(format!("unexpected argument {}", extra.display()).into());
        }
        if !(1..=MAX_BOOS).contains(&options.boos) {
            return Err(format!("--boos must be from 1 to {MAX_BOOS}").into());
        }
        if options.frames == 0 {
            return Err("--frames must be at least 1".into());
        }
        Ok(options)
    }
}

/// The top-left cell of a sprite sheet, as RGBA rows from the top.
pub fn load_sprite(path: &Path) -> Result<Vec<u8>> {
    decode_cell(path).map_err(|error| format!("{}: {error}", path.display()).into())
}

fn decode_cell(path: &Path) -> Result<Vec<u8>> {
    use png::Transformations as T;
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
    decoder.set_transformations(T::ALPHA | T::STRIP_16);
    let mut reader = decoder.read_info()?;
    let (width, height) = reader.info().size();
    if !(SPRITE_WIDTH..=8192).contains(&width) || !(SPRITE_HEIGHT..=8192).contains(&height) {
        return Err(format!("must be from {SPRITE_WIDTH}x{SPRITE_HEIGHT} to 8192x8192").into());
    }
    let mut sheet = vec![0; reader.output_buffer_size().ok_or("too large")?];
    let info = reader.next_frame(&mut sheet)?;
    let channels = info.color_type.samples();
    let rows = sheet.chunks(info.line_size).take(SPRITE_HEIGHT as usize);
    Ok(rows
        .flat_map(|row| row.chunks(channels).take(SPRITE_WIDTH as usize))
        .flat_map(|texel| match *texel {
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => [texel[0], texel[1], texel[2], texel[3]],
        })
        .collect())
}

/// Saves a whole frame, given as RGBA rows from the top. Alpha is dropped.
pub fn save_png(path: &Path, rgba: &[u8]) -> Result<()> {
    let rgb: Vec<u8> = rgba.chunks(4).flat_map(|p| &p[..3]).copied().collect();
    let write = || -> Result<()> {
        let mut encoder = png::Encoder::new(BufWriter::new(File::create(path)?), WIDTH, HEIGHT);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        Ok(writer.finish()?)
    };
    write().map_err(|error| format!("{}: {error}", path.display()).into())
}

/// A sprite that drifts in a straight line and wraps round, so the swarm stays uniform.
///
/// Coordinates are fractions of the field in 16 bits: overflow does the wrapping.
#[derive(Clone, Copy)]
pub struct Boo {
    position: [u16; 2],
    velocity: [i8; 2],
}

impl Boo {
    /// The same `count` boos for every engine.
    pub fn swarm(count: u32) -> impl Iterator<Item = Self> {
        (0..count).map(|index| {
            let bits = scramble(index.into());
            Self {
                position: [bits as u16, (bits >> 16) as u16],
                velocity: [(bits >> 32) as i8, (bits >> 40) as i8],
            }
        })
    }

    /// Moves by one frame and returns the centre in whole pixels, y down.
    #[inline]
    pub fn step(&mut self) -> [f32; 2] {
        [0, 1].map(|axis| {
            let position = self.position[axis].wrapping_add_signed(self.velocity[axis].into());
            self.position[axis] = position;
            ((u32::from(position) * [WIDTH, HEIGHT][axis]) >> 16) as f32
        })
    }
}

/// SplitMix64's output for the given step.
fn scramble(step: u64) -> u64 {
    let z = (step + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// Times frames from the end of one to the end of the next, so that no work falls between them.
pub struct Clock<'a> {
    options: &'a Options,
    warmup_left: u32,
    last: Instant,
    frame_ms: Vec<f64>,
    cpu_ms: Vec<f64>,
}

impl<'a> Clock<'a> {
    pub fn start(options: &'a Options) -> Self {
        Self {
            options,
            warmup_left: options.warmup,
            last: Instant::now(),
            frame_ms: Vec::new(),
            cpu_ms: Vec::new(),
        }
    }

    pub fn running(&self) -> bool {
        self.frame_ms.len() < self.options.frames as usize
    }

    /// Call between submitting a frame and waiting for the GPU, to have `cpu_ms` in the report.
    pub fn submitted(&mut self) {
        if self.warmup_left == 0 {
            self.cpu_ms.push(self.last.elapsed().as_secs_f64() * 1e3);
        }
    }

    /// Call once the GPU has finished a frame.
    pub fn end_frame(&mut self) {
        let now = Instant::now();
        match self.warmup_left {
            0 => self.frame_ms.push((now - self.last).as_secs_f64() * 1e3),
            _ => self.warmup_left -= 1,
        }
        self.last = now;
    }

    /// Prints the result as one JSON object.
    pub fn report(self, adapter: &str, backend: &str) -> Result<()> {
        let report = serde_json::json!({
            "engine": self.options.engine,
            "variant": self.options.variant,
            "boos": self.options.boos,
            "frames": self.frame_ms.len(),
            "adapter": adapter,
            "backend": backend,
            "frame_ms": spread(self.frame_ms).ok_or("no frame was timed")?,
            "cpu_ms": spread(self.cpu_ms),
        });
        Ok(writeln!(std::io::stdout(), "{report}")?)
    }
}

fn spread(mut times: Vec<f64>) -> Option<serde_json::Value> {
    times.sort_by(f64::total_cmp);
    let last = times.len().checked_sub(1)?;
    Some(serde_json::json!({
        "median": times[last / 2].midpoint(times[last.div_ceil(2)]),
        "p99": times[(times.len() * 99).div_ceil(100) - 1],
        "mean": times.iter().sum::<f64>() / times.len() as f64,
        "max": times[last],
    }))
}
