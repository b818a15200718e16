//! `boo info`.

use anyhow::Result;

use super::output;
use crate::{
    audio,
    files::{Settings, Store, disk::Folders},
    platform::GraphicsChoice,
    play::stress::machine,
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
        let side = gpu.largest_texture_px();
        let mebibytes = gpu.device.limits().max_buffer_size >> 20;
        let limits = format!("textures of {side} px, buffers of {mebibytes} MiB");
        let timestamps = if gpu.has_timestamps() { "yes" } else { "no" };
        rows.extend([
            ("adapter", describe(&gpu.summary)),
            ("back end", gpu.summary.backend.to_owned()),
            ("driver", gpu.summary.driver.clone()),
            ("limits", limits),
            ("timestamps", timestamps.to_owned()),
        ]);
    }
    for adapter in pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all())) {
        rows.push(("available", describe(&AdapterSummary::of(&adapter))));
    }

    let folders = Folders::of_user();
    let most_boos = grouped_digits(machine::most_boos(false) as u64);
    let sound_device = audio::device_name().unwrap_or_else(|| "none".to_owned());
    rows.extend([
        ("threads", rayon::current_num_threads().to_string()),
        ("most boos", most_boos),
        ("sound device", sound_device),
        ("settings", folders.locate(Settings::FILE)),
        ("data folder", folders.data.display().to_string()),
    ]);
    let line = |(name, value)| format!("{name:<13} {value}\n");
    output::print(rows.into_iter().map(line).collect::<String>())?;
    gpu.map(drop)
}
