//! Opening a device on the first adapter that starts, and noticing when that device fails.

use std::{
    io::Write,
    sync::{Arc, OnceLock},
};

use anyhow::{Result, anyhow, bail};
use serde::Serialize;

use super::{
    adapters::{self, AdapterWishes, is_named},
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
        // The game makes no indirect call, and a modest driver cannot compile wgpu's check of them.
        descriptor.flags -= wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL;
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
    /// Every adapter that there was to choose from.
    pub listed: Vec<String>,
    /// Why the adapter is not the one that was wanted, as a sentence.
    pub stand_in_for: Option<String>,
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
        Self::open_first(instance, surface, &AdapterWishes::only(wanted)).await
    }

    /// Tries each adapter in turn. If the one that starts is a stand-in, it says so on the terminal.
    pub async fn open_first(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        wishes: &AdapterWishes,
    ) -> Result<Self> {
        let found = adapters::list(instance, surface).await;
        let listed: Vec<_> = found.iter().map(AdapterSummary::of).collect();
        let mut refusals = Vec::new();
        for place in wishes.order(&listed)? {
            let mut gpu = match Self::start(found[place].clone()).await {
                Ok(gpu) => gpu,
                Err(error) => {
                    refusals.push(format!("{} would not start ({error})", listed[place]));
                    continue;
                }
            };
            let name = gpu.summary.to_string();
            let failed = wishes.failed.last().filter(|failed| **failed != name);
            let missing = (wishes.preferred.as_ref())
                .filter(|wanted| wishes.only.is_none() && !is_named(&name, wanted));
            let why = (refusals.into_iter().next())
                .or(failed.map(|failed| format!("{failed} has stopped working")))
                .or(missing.map(|wanted| format!("No working adapter is named like {wanted:?}")));
            gpu.stand_in_for = why.map(|why| format!("{why}. Drawing with {name} instead"));
            if let Some(why) = &gpu.stand_in_for {
                let _ = writeln!(std::io::stderr(), "boo: {why}");
            }
            gpu.listed = listed.iter().map(AdapterSummary::to_string).collect();
            return Ok(gpu);
        }
        Err(anyhow!("{}; update its driver", refusals.join("; ")))
    }

    async fn start(adapter: wgpu::Adapter) -> Result<Self, wgpu::RequestDeviceError> {
        let summary = AdapterSummary::of(&adapter);
        let mut descriptor = wgpu::DeviceDescriptor {
            label: Some("boo"),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            // WebGL2's limits on every platform, so that a native test catches a breach.
            required_limits: wgpu::Limits::downlevel_webgl2_defaults()
                .using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        if is_spoilt_for_a_test(&summary) {
            descriptor.required_limits.max_bind_groups = 1000;
        }
        let (device, queue) = adapter.request_device(&descriptor).await?;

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
            listed: Vec::new(),
            stand_in_for: None,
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

/// In a debug build, `BOO_SPOIL_ADAPTER=NAME` asks those of that name for more than they have.
fn is_spoilt_for_a_test(adapter: &AdapterSummary) -> bool {
    let name = std::env::var("BOO_SPOIL_ADAPTER");
    cfg!(debug_assertions) && name.is_ok_and(|name| is_named(&adapter.to_string(), &name))
}
