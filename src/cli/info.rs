//! `boo info`.

use anyhow::Result;

use super::{machine, output};
use crate::{
    audio,
    files::{Settings, Store, disk::Folders},
    platform::GraphicsChoice,
    render::{AdapterSummary, Gpu},
    scene::grouped_digits,
};

pub fn run() -> Result<()> {
    let describe = |summary: &AdapterSummary| {
        let software = if summary.software { ", software" } else { "" };
        format!("{} ({}{software})", summary.adapter, summary.backend)
    };
    let instance = GraphicsChoice::default().headless_instance();
    let gpu = pollster::block_on(Gpu::open(&instance, None, None));

    let mut rows = vec![("version", env!("CARGO_PKG_VERSION").to_owned())];
    if let Ok(gpu) = &gpu {
        let (limits, features) = (gpu.device.limits(), gpu.device.features());
        let is_timed = features.contains(wgpu::Features::TIMESTAMP_QUERY);
        rows.extend([
            ("adapter", describe(&gpu.summary)),
            ("back end", gpu.summary.backend.to_owned()),
            ("driver", gpu.summary.driver.clone()),
            (
                "limits",
                format!(
                    "textures of {} px, buffers of {} MiB",
                    limits.max_texture_dimension_2d,
                    limits.max_buffer_size >> 20
                ),
            ),
            ("timestamps", if is_timed { "yes" } else { "no" }.to_owned()),
        ]);
    }
    let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    rows.extend(
        adapters
            .iter()
            .map(|adapter| ("available", describe(&AdapterSummary::of(adapter)))),
    );

    let folders = Folders::of_user();
    rows.extend([
        ("threads", rayon::current_num_threads().to_string()),
        (
            "most boos",
            grouped_digits(machine::most_boos(false) as u64),
        ),
        (
            "sound device",
            audio::device_name().unwrap_or_else(|| "none".to_owned()),
        ),
        ("settings", folders.locate(Settings::FILE)),
        ("data folder", folders.data.display().to_string()),
    ]);
    let lines: Vec<String> = rows
        .iter()
        .map(|(name, value)| format!("{name:<13} {value}"))
        .collect();
    output::print(lines.join("\n"))?;
    gpu.map(drop)
}
