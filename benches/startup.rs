//! The time to the first frame, against a bare wgpu window's: `cargo bench --bench startup`. It
//! needs a display. Each rival is a fresh process, timed until it has drawn and ended. The game's
//! first frame is its menu, and its second has the demo behind that.

use std::{error::Error, process::Command, sync::Arc, time::Instant};

use winit::{
    application::ApplicationHandler,
    dpi::LogicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    window::{Window, WindowId},
};

type Outcome = Result<(), Box<dyn Error>>;

const RIVALS: [&str; 3] = ["bare", "menu", "demo"];
const ROUNDS: usize = 21;

/// A window that is cleared once, with no pipeline at all.
struct Bare;

impl ApplicationHandler for Bare {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        clear_a_window(event_loop).expect("the bare window failed");
        event_loop.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

fn clear_a_window(event_loop: &ActiveEventLoop) -> Outcome {
    let window = Arc::new(event_loop.create_window(
        Window::default_attributes().with_inner_size(LogicalSize::new(1280, 720)),
    )?);
    let display = Box::new(event_loop.owned_display_handle());
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(
        display,
    ));
    let surface = instance.create_surface(Arc::clone(&window))?;
    let options = wgpu::RequestAdapterOptions {
        compatible_surface: Some(&surface),
        ..Default::default()
    };
    let adapter = pollster::block_on(instance.request_adapter(&options))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let size = window.inner_size();
    surface.configure(
        &device,
        &surface
            .get_default_config(&adapter, size.width, size.height)
            .ok_or("no surface")?,
    );
    let wgpu::CurrentSurfaceTexture::Success(frame) = surface.get_current_texture() else {
        return Err("no frame".into());
    };
    let (view, mut encoder) = (
        frame.texture.create_view(&Default::default()),
        device.create_command_encoder(&Default::default()),
    );
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &view,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        })],
        ..Default::default()
    });
    queue.submit([encoder.finish()]);
    queue.present(frame);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(())
}

fn race() -> Outcome {
    let home = tempfile::tempdir()?;
    let mut times = RIVALS.map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for (rival, times) in RIVALS.iter().zip(&mut times) {
            let (mut process, start) = (Command::new(std::env::current_exe()?), Instant::now());
            let ended = process.arg(rival).env("BOO_HOME", home.path()).output()?;
            if !ended.status.success() {
                let said = String::from_utf8_lossy(&ended.stderr);
                return Err(format!("{rival} ended with {}: {said}", ended.status).into());
            }
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    let medians = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    });
    println!("| Until it has drawn | Median ms | Times the first |\n|---|--:|--:|");
    for (rival, median) in RIVALS.iter().zip(medians) {
        println!("| {rival} | {median:.0} | {:.2} |", median / medians[0]);
    }
    Ok(())
}

fn main() -> Outcome {
    match std::env::args().nth(1).as_deref() {
        Some("bare") => Ok(EventLoop::new()?.run_app(&mut Bare)?),
        Some("menu") => Ok(boo::bench::first_frames(1)?),
        Some("demo") => Ok(boo::bench::first_frames(2)?),
        _ => race(),
    }
}
