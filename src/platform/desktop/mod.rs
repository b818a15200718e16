//! Linux, Windows and macOS.

pub mod interrupt;
#[cfg(windows)]
#[path = "windows_terminal.rs"]
mod terminal;
#[cfg(not(windows))]
mod terminal;

use std::{panic, sync::Arc};

use anyhow::{Result, anyhow, bail};
use glam::UVec2;
use winit::{
    dpi::{LogicalSize, PhysicalSize},
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy},
    window::{Fullscreen, Icon, Window, WindowAttributes},
};

pub use terminal::Terminal;

use super::{
    GraphicsChoice,
    presenter::Presenter,
    runner::{Runner, Signal},
};
use crate::{
    files::{MAX_FILE_BYTES, disk},
    render::AdapterSummary,
    scene::Display,
    ui::{App, Input, Request, WindowState},
};

const WINDOW_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 720.0);

/// Opens a window and runs the app in it until it closes. The app is made only once there is a
/// display, so that a failed start touches none of the player's files.
pub fn run_in_window(
    choice: GraphicsChoice,
    make_app: impl FnOnce() -> Result<Box<dyn App>>,
) -> Result<()> {
    let event_loop = connect_to_display()?;
    let mut runner = Runner::new(make_app()?, choice, event_loop.create_proxy());
    let proxy = event_loop.create_proxy();
    interrupt::on_request(move || drop(proxy.send_event(Signal::Close)));
    let ran = event_loop.run_app(&mut runner);
    runner.outcome?;
    ran.map_err(|error| anyhow!("the window was lost ({error})"))
}

fn connect_to_display() -> Result<EventLoop<Signal>> {
    // winit panics when X11's keyboard library is missing.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let connected = panic::catch_unwind(|| EventLoop::with_user_event().build());
    panic::set_hook(usual_hook);
    match connected {
        Ok(Ok(event_loop)) => Ok(event_loop),
        Ok(Err(_)) => bail!(
            "there is no display to open a window on: start Boo from a desktop (or set DISPLAY or \
             WAYLAND_DISPLAY), or use `boo run` or --headless, which need none"
        ),
        Err(_) => bail!(
            "a library that the window needs is missing: install libxkbcommon-x11 (on Debian, libxkbcommon-x11-0)"
        ),
    }
}

pub fn window_attributes(event_loop: &ActiveEventLoop) -> WindowAttributes {
    // On a small screen, the window shrinks to fit rather than hang over the edge.
    let room = event_loop
        .primary_monitor()
        .map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
    let fit = room.map_or(1.0, |room| {
        (room.width / WINDOW_SIZE.width).min(room.height / WINDOW_SIZE.height)
    });
    let scale = if (0.2..1.0).contains(&fit) {
        fit * 0.9
    } else {
        1.0
    };
    let size = LogicalSize::new(WINDOW_SIZE.width * scale, WINDOW_SIZE.height * scale);
    let attributes = Window::default_attributes();
    // The name of `packaging/boo.desktop`, which is where Wayland finds the icon. X11 gets it too.
    #[cfg(target_os = "linux")]
    let attributes =
        winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "boo", "boo");
    attributes
        .with_title("Boo")
        .with_inner_size(size)
        .with_window_icon(icon())
}

fn icon() -> Option<Icon> {
    let image = image::load_from_memory(include_bytes!("../../../assets/sprites/icon.png"))
        .ok()?
        .into_rgba8();
    let (width, height) = image.dimensions();
    Icon::from_rgba(image.into_raw(), width, height).ok()
}

pub fn open_graphics(
    event_loop: &ActiveEventLoop,
    window: Arc<Window>,
    choice: GraphicsChoice,
    proxy: EventLoopProxy<Signal>,
) {
    let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(
        event_loop.owned_display_handle(),
    ));
    let instance = wgpu::Instance::new(choice.narrow(descriptor));
    let opened = pollster::block_on(Presenter::open(instance, window, choice.adapter));
    let _ = proxy.send_event(Signal::Opened(Box::new(opened)));
}

pub fn display(window_size: PhysicalSize<u32>) -> Display {
    Display::plain(UVec2::new(window_size.width, window_size.height))
}

/// The events that only a desktop window has.
pub fn translate(window: &Window, event: &WindowEvent) -> Option<Input> {
    match event {
        WindowEvent::DroppedFile(path) => Some(Input::File {
            name: path.file_name()?.to_string_lossy().into_owned(),
            bytes: disk::read(path, MAX_FILE_BYTES),
        }),
        // The system has its own ways into fullscreen and out of it.
        WindowEvent::Resized(_) => Some(Input::Fullscreen(window.fullscreen().is_some())),
        _ => None,
    }
}

pub fn perform(window: &Window, request: Request) {
    if let Request::Fullscreen(is_on) = request {
        window.set_fullscreen(is_on.then_some(Fullscreen::Borderless(None)));
    }
}

pub fn clipboard_text() -> Option<String> {
    arboard::Clipboard::new().ok()?.get_text().ok()
}

pub fn allows_sound() -> bool {
    true
}

// A page shows these three things in its own elements. Here, the window and the exit status do.
pub fn show(_: &WindowState) {}
pub fn show_adapter(_: &AdapterSummary) {}
pub fn show_failure(_: &str) {}
