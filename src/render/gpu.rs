//! Finding an adapter, opening a device on it, and noticing when that device fails.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, bail};
use serde::Serialize;

use super::{
    allocations::{Allocation, Ledger},
    span,
};

const SOFTWARE_ADAPTERS: [&str; 3] = ["llvmpipe", "swiftshader", "basic render"];

/// What to draw with, and how large. What is left open comes from wgpu's environment variables.
#[derive(Clone, Debug, Default)]
pub struct GraphicsChoice {
    pub backends: Option<wgpu::Backends>,
    /// Part of its name.
    pub adapter: Option<String>,
    /// In pixels.
    pub window_size: Option<glam::UVec2>,
}

impl GraphicsChoice {
    pub fn narrow(&self, mut descriptor: wgpu::InstanceDescriptor) -> wgpu::InstanceDescriptor {
        descriptor.backends = self.backends.unwrap_or(descriptor.backends);
        // Without this, a release build gives Vulkan no labels and no shaders' source.
        #[cfg(not(target_arch = "wasm32"))]
        if super::Capturer::find().is_some() {
            descriptor.flags |= wgpu::InstanceFlags::DEBUG;
        }
        descriptor
    }

    pub fn headless_instance(&self) -> wgpu::Instance {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        wgpu::Instance::new(self.narrow(descriptor))
    }
}

/// Why a device can no longer be used.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Failure {
    /// As after sleep, a driver's update or its watchdog. A new device will do.
    #[error("the graphics device was lost ({0})")]
    Lost(String),
    /// Out of memory, or a call that wgpu refused.
    #[error("the graphics device failed: {0}")]
    Error(String),
}

/// An adapter as reports name it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct AdapterSummary {
    pub adapter: String,
    pub backend: &'static str,
    pub driver: String,
    /// The adapter is the CPU in disguise, so its figures say nothing about any GPU.
    pub software: bool,
}

impl std::fmt::Display for AdapterSummary {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        // A browser may keep the name to itself.
        let name = Some(self.adapter.trim()).filter(|name| !name.is_empty());
        write!(
            out,
            "{}, {}",
            name.unwrap_or("An unnamed adapter"),
            self.backend
        )
    }
}

impl AdapterSummary {
    pub fn of(adapter: &wgpu::Adapter) -> Self {
        let info = adapter.get_info();
        // Browsers and GL drivers often leave the device type open.
        let name = info.name.to_lowercase();
        let named_software = SOFTWARE_ADAPTERS.iter().any(|word| name.contains(word));
        let driver = format!("{} {}", info.driver, info.driver_info);
        Self {
            backend: match info.backend {
                wgpu::Backend::Gl if cfg!(target_arch = "wasm32") => "webgl2",
                backend => backend.to_str(),
            },
            driver: driver.trim().to_owned(),
            software: info.device_type == wgpu::DeviceType::Cpu || named_software,
            adapter: info.name,
        }
    }
}

#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub summary: AdapterSummary,
    /// Text to find in every shader, and what replaces it, so that tests can stand in for a faulty
    /// driver. In a debug build, `BOO_EDIT_SHADERS='old=>new'` gives one.
    pub shader_edits: Vec<[String; 2]>,
    pub(super) ledger: Ledger,
    failure: Arc<OnceLock<Failure>>,
}

impl Gpu {
    pub const NO_ADAPTER: &str = "no graphics adapter was found: install a Vulkan, Metal, DX12 or \
        OpenGL driver (on Debian, mesa-vulkan-drivers), and ask for no back end that you lack";

    /// `wanted` is part of an adapter's name; without it, `WGPU_ADAPTER_NAME` or wgpu chooses.
    pub async fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        wanted: Option<&str>,
    ) -> Result<Self> {
        let from_env = std::env::var("WGPU_ADAPTER_NAME").ok();
        let adapter = match wanted.or(from_env.as_deref()) {
            Some(name) => named_adapter(instance, surface, name).await?,
            None => best_adapter(instance, surface).await?,
        };
        let summary = AdapterSummary::of(&adapter);
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("boo"),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            // WebGL2's limits on every platform, so that a native test catches a breach.
            required_limits: wgpu::Limits::downlevel_webgl2_defaults()
                .using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (name, opened) = (&summary.adapter, adapter.request_device(&descriptor).await);
        let (device, queue) = opened
            .map_err(|error| anyhow!("{name} would not start ({error}); update its driver"))?;

        let failure = Arc::new(OnceLock::new());
        let (on_loss, on_error) = (failure.clone(), failure.clone());
        device.set_device_lost_callback(move |reason, message| {
            let cause = if message.is_empty() {
                format!("{reason:?}")
            } else {
                message
            };
            on_loss.get_or_init(|| Failure::Lost(cause));
        });
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| Failure::Error(error.to_string()));
        }));
        Ok(Self {
            adapter,
            device,
            queue,
            summary,
            shader_edits: Vec::from_iter(shader_edit_from_env()),
            ledger: Ledger::default(),
            failure,
        })
    }

    /// The first thing that went wrong, if anything has.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.get()
    }

    /// Waits until all that was submitted has run. A page may not, and only looks for news.
    pub fn wait(&self) -> Result<()> {
        span!("wait for the GPU");
        let waited = self.device.poll(match cfg!(target_arch = "wasm32") {
            true => wgpu::PollType::Poll,
            false => wgpu::PollType::wait_indefinitely(),
        });
        match (self.failure(), waited) {
            (Some(failure), _) => Err(failure.clone().into()),
            (None, Err(error)) => bail!("the graphics device stopped answering ({error})"),
            (None, Ok(_)) => Ok(()),
        }
    }

    /// Four bytes of colour. Software rasterisers have their fastest paths for BGRA, which
    /// OpenGL ES and WebGL2 lack; to a GPU the order is nothing.
    pub fn colour_format(&self) -> wgpu::TextureFormat {
        match self.adapter.get_info().backend {
            wgpu::Backend::Gl => wgpu::TextureFormat::Rgba8Unorm,
            _ => wgpu::TextureFormat::Bgra8Unorm,
        }
    }

    pub fn largest_texture_px(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub fn has_timestamps(&self) -> bool {
        let features = self.device.features();
        features.contains(wgpu::Features::TIMESTAMP_QUERY)
    }

    pub fn create_buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        });
        self.ledger.note(Allocation::Buffer(buffer.clone()));
        buffer
    }

    pub fn create_shader_module(&self, label: &str, wgsl: &str) -> wgpu::ShaderModule {
        let edit = |wgsl: String, [old, new]: &[String; 2]| wgsl.replace(old, new);
        let wgsl = self.shader_edits.iter().fold(wgsl.to_owned(), edit);
        self.device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some(label),
                source: wgpu::ShaderSource::Wgsl(wgsl.into()),
            })
    }

    pub fn create_command_encoder(&self, label: &str) -> wgpu::CommandEncoder {
        let descriptor = wgpu::CommandEncoderDescriptor { label: Some(label) };
        self.device.create_command_encoder(&descriptor)
    }
}

fn shader_edit_from_env() -> Option<[String; 2]> {
    let edit = std::env::var("BOO_EDIT_SHADERS").ok();
    let edit = edit.filter(|_| cfg!(debug_assertions))?;
    edit.split_once("=>")
        .map(|(old, new)| [old, new].map(str::to_owned))
}

async fn best_adapter(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
) -> Result<wgpu::Adapter> {
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::from_env()
            .unwrap_or(wgpu::PowerPreference::HighPerformance),
        compatible_surface: surface,
        ..Default::default()
    };
    let adapter = instance.request_adapter(&options).await;
    adapter.ok().context(Gpu::NO_ADAPTER)
}

async fn named_adapter(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
    wanted: &str,
) -> Result<wgpu::Adapter> {
    let mut adapters = instance.enumerate_adapters(wgpu::Backends::all()).await;
    adapters.retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
    let name_of = |adapter: &wgpu::Adapter| adapter.get_info().name;
    let names: Vec<String> = adapters.iter().map(name_of).collect();
    let is_wanted = |name: &String| name.to_lowercase().contains(&wanted.to_lowercase());
    match names.iter().position(is_wanted) {
        Some(index) => Ok(adapters.swap_remove(index)),
        None if names.is_empty() => best_adapter(instance, surface).await,
        None => bail!(
            "no adapter is named like {wanted:?}; choose from: {}",
            names.join("; ")
        ),
    }
}
