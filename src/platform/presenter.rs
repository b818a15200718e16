//! A window's surface, with the device and the renderer that draw to it.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::window::Window;

use super::faults::Faults;
use crate::render::{AdapterWishes, Failure, Gpu, Renderer};

pub struct Presenter {
    pub renderer: Renderer,
    /// As in a browser, and with GL on some systems.
    pub is_always_paced: bool,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
}

/// Why there is no frame to draw to.
pub enum NoFrame {
    /// Try again shortly.
    NotNow,
    /// Everything must be built anew.
    Failed(Failure),
}

impl Presenter {
    pub async fn open(
        instance: wgpu::Instance,
        window: Arc<Window>,
        wishes: &AdapterWishes,
    ) -> Result<Self> {
        let surface = instance
            .create_surface(window)
            .map_err(|_| anyhow!(Gpu::NO_ADAPTER))?;
        let gpu = Gpu::open_first(&instance, Some(&surface), wishes).await?;
        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .context(Gpu::NO_ADAPTER)?;
        let offered = surface.get_capabilities(&gpu.adapter);
        // WebGPU offers no sRGB canvas, so the shader encodes everywhere and colours match.
        let plain = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
        match offered.formats.iter().find(|format| plain.contains(format)) {
            Some(&format) => config.format = format,
            None => config.view_formats = vec![config.format.remove_srgb_suffix()],
        }
        if offered
            .alpha_modes
            .contains(&wgpu::CompositeAlphaMode::Opaque)
        {
            config.alpha_mode = wgpu::CompositeAlphaMode::Opaque;
        }
        let renderer = Renderer::new(gpu, config.format.remove_srgb_suffix());
        let unpaced = [wgpu::PresentMode::Immediate, wgpu::PresentMode::Mailbox];
        Ok(Self {
            renderer,
            is_always_paced: !offered
                .present_modes
                .iter()
                .any(|mode| unpaced.contains(mode)),
            surface,
            config,
            is_configured: false,
        })
    }

    /// The next frame, at `size`, which is not zero. With `vsync` this waits for the display.
    pub fn acquire(
        &mut self,
        size: UVec2,
        vsync: bool,
        faults: &mut Faults,
    ) -> Result<Frame, NoFrame> {
        let gpu = self.renderer.gpu();
        let check = || {
            gpu.failure()
                .cloned()
                .map_or(Ok(()), |failure| Err(NoFrame::Failed(failure)))
        };
        check()?;
        let present_mode = if vsync {
            wgpu::PresentMode::AutoVsync
        } else {
            wgpu::PresentMode::AutoNoVsync
        };
        let config = &mut self.config;
        if !self.is_configured
            || (config.width, config.height, config.present_mode) != (size.x, size.y, present_mode)
        {
            (config.width, config.height, config.present_mode) = (size.x, size.y, present_mode);
            self.surface.configure(&gpu.device, config);
            check()?;
        }

        let answer = faults
            .next(&gpu.device)
            .unwrap_or_else(|| self.surface.get_current_texture());
        self.is_configured = !matches!(
            answer,
            CurrentSurfaceTexture::Suboptimal(_) | CurrentSurfaceTexture::Outdated
        );
        match answer {
            CurrentSurfaceTexture::Success(texture)
            | CurrentSurfaceTexture::Suboptimal(texture) => {
                let format = Some(config.format.remove_srgb_suffix());
                let view = texture.texture.create_view(&wgpu::TextureViewDescriptor {
                    label: Some("screen"),
                    format,
                    ..Default::default()
                });
                Ok(Frame { texture, view })
            }
            CurrentSurfaceTexture::Timeout
            | CurrentSurfaceTexture::Occluded
            | CurrentSurfaceTexture::Outdated => Err(NoFrame::NotNow),
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                check()?;
                Err(NoFrame::Failed(Failure::Lost(
                    "its surface went away".to_owned(),
                )))
            }
        }
    }

    pub fn present(&self, frame: Frame) {
        self.renderer.gpu().queue.present(frame.texture);
    }

    /// wgpu tells of a lost device only when it is used or asked.
    pub fn failure(&self) -> Option<Failure> {
        let gpu = self.renderer.gpu();
        let _ = gpu.device.poll(wgpu::PollType::Poll);
        gpu.failure().cloned()
    }
}

pub struct Frame {
    texture: wgpu::SurfaceTexture,
    pub view: wgpu::TextureView,
}
