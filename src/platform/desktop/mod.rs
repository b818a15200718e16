//! Linux, Windows and macOS.

mod file_picker;
pub mod interrupt;
#[cfg(windows)]
#[path = "windows_terminal.rs"]
mod terminal;
#[cfg(not(windows))]
mod terminal;
#[cfg(target_os = "linux")]
mod wayland;
mod window_size;

use std::{cell::RefCell, panic, path::PathBuf, sync::Arc};

use anyhow::{Result, anyhow, bail};
use glam::UVec2;
use winit::{
    dpi::PhysicalSize,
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
    files::{Bundle, disk::Disk},
    render::{AdapterSummary, AdapterWishes},
    scene::Display,
    ui::{App, Input, Request, WindowState},
};

thread_local! {
    /// The way into the event loop for what answers later, from a thread of its own.
    static GAME: RefCell<Option<EventLoopProxy<Signal>>> = const { RefCell::new(None) };
    /// winit tells of each file of a drop by itself.
    static DROPPED: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
}

/// Opens a window and runs the app in it until it closes. The app is made only once there is a
/// display, so that a failed start touches none of the player's files.
pub fn run_in_window(
    choice: GraphicsChoice,
    make_app: impl FnOnce() -> Result<Box<dyn App>>,
) -> Result<()> {
    let event_loop = connect_to_display(&choice)?;
    let mut runner = Runner::new(make_app()?, choice, event_loop.create_proxy());
    let proxy = event_loop.create_proxy();
    interrupt::on_request(move || drop(proxy.send_event(Signal::Close)));
    GAME.set(Some(event_loop.create_proxy()));
    let ran = event_loop.run_app(&mut runner);
    GAME.take();
    runner.outcome?;
    ran.map_err(|error| anyhow!("the window was lost ({error})"))
}

#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
fn connect_to_display(choice: &GraphicsChoice) -> Result<EventLoop<Signal>> {
    let mut builder = EventLoop::with_user_event();
    #[cfg(target_os = "linux")]
    if wayland::is_better_through_x11(choice) {
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(&mut builder);
    }
    // winit panics when X11's keyboard library is missing.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let connected = panic::catch_unwind(panic::AssertUnwindSafe(|| builder.build()));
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
    let attributes = Window::default_attributes();
    // The name of `packaging/boo.desktop`, which is where Wayland finds the icon. X11 gets it too.
    #[cfg(target_os = "linux")]
    let attributes =
        winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "boo", "boo");
    attributes
        .with_title("Boo")
        .with_inner_size(window_size::first(event_loop))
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
    wishes: AdapterWishes,
    proxy: EventLoopProxy<Signal>,
) {
    let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(
        event_loop.owned_display_handle(),
    ));
    let instance = wgpu::Instance::new(choice.narrow(descriptor));
    let opened = pollster::block_on(Presenter::open(instance, window, &wishes));
    #[cfg(target_os = "linux")]
    let opened = opened.map_err(|error| match wayland::lacks_x11() {
        true => anyhow!("{error:#}; {}", wayland::NEEDS_X11),
        false => error,
    });
    let _ = proxy.send_event(Signal::Opened(Box::new(opened)));
}

pub fn display(window_size: PhysicalSize<u32>) -> Display {
    Display::plain(UVec2::new(window_size.width, window_size.height))
}

/// The events that only a desktop window has.
pub fn translate(window: &Window, event: &WindowEvent) -> Option<Input> {
    match event {
        WindowEvent::DroppedFile(path) => {
            DROPPED.with_borrow_mut(|paths| paths.push(path.clone()));
            None
        }
        WindowEvent::ScaleFactorChanged {
            scale_factor,
            inner_size_writer,
        } => {
            window_size::refit(window, *scale_factor, inner_size_writer.clone());
            None
        }
        // The system has its own ways into fullscreen and out of it.
        WindowEvent::Resized(_) => Some(Input::Fullscreen(window.fullscreen().is_some())),
        _ => None,
    }
}

/// Called once the waiting events are through, and so the whole of a drop.
pub fn take_dropped() -> Option<Input> {
    let paths = Some(DROPPED.take()).filter(|paths| !paths.is_empty())?;
    Some(Input::Files(Box::new(Bundle::of_paths(
        &paths,
        &Disk::default(),
    ))))
}

pub fn perform(window: &Window, request: Request) {
    match (request, GAME.with_borrow(Clone::clone)) {
        (Request::Fullscreen(is_on), _) => {
            window.set_fullscreen(is_on.then_some(Fullscreen::Borderless(None)));
        }
        (request @ (Request::PickFiles | Request::PickFolder), Some(game)) => {
            file_picker::open(window, request == Request::PickFolder, move |file| {
                drop(game.send_event(Signal::Input(file)))
            });
        }
        _ => {}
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
