//! The flags that choose what draws.

use crate::{platform::GraphicsChoice, words};

const BACKENDS: [(&str, wgpu::Backends); 4] = [
    ("vulkan", wgpu::Backends::VULKAN),
    ("metal", wgpu::Backends::METAL),
    ("dx12", wgpu::Backends::DX12),
    ("gl", wgpu::Backends::GL),
];

#[derive(clap::Args)]
pub struct GraphicsArgs {
    /// Part of an adapter's name, as `boo info` lists them
    #[arg(long, value_name = "NAME")]
    adapter: Option<String>,
    /// vulkan, metal, dx12 or gl
    #[arg(long, value_name = "NAME", value_parser = |typed: &str| words::one_of(typed, &BACKENDS))]
    backend: Option<wgpu::Backends>,
}

impl GraphicsArgs {
    pub fn choice(&self) -> GraphicsChoice {
        GraphicsChoice {
            backends: self.backend,
            adapter: self.adapter.clone(),
            window_size: None,
        }
    }
}
