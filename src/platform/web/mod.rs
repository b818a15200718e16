//! The browser: WebGPU, or WebGL2 where that is missing.

mod page;
mod parameters;
mod storage;

use std::{process::ExitCode, sync::Arc};

use anyhow::Result;
use glam::Vec2;
use winit::{
    dpi::PhysicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy},
    platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys},
    window::{Window, WindowAttributes},
};

pub use page::{allows_sound, show_unsupported as show_failure};

use self::parameters::{Parameters, Start};
use super::{
    GraphicsChoice,
    presenter::Presenter,
    runner::{Runner, Signal},
};
use crate::{
    net::Address,
    play,
    render::{AdapterSummary, AdapterWishes},
    scene::Display,
    ui::{
        App, Device, Host, Input, Listener, Opening, Request, Shell, ShellAndBenchmark, StressApp,
        WindowState,
    },
};

/// The page shows the stress test's results itself.
struct NoListener;

impl Listener for NoListener {}

/// Starts the game on the page's canvas, and returns while it runs on.
pub fn run() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| {
        let rescued = play::rescue().map(|replay| {
            page::download(&replay.file_name(), &replay.to_bytes());
            format!(
                "The replay so far is in your downloads, as {}. ",
                replay.file_name()
            )
        });
        page::show_crash(&format!("{}{panic}", rescued.unwrap_or_default()));
    }));
    if let Err(error) = start() {
        page::show_crash(&format!("{error:#}"));
    }
    ExitCode::SUCCESS
}

fn start() -> Result<()> {
    let mut parameters = Parameters::new(page::parameters());
    let choice = parameters.graphics();
    let app = match parameters.start(own_server()) {
        Start::Game(opening) => shell(opening)?,
        Start::Stress(options) => match StressApp::new(options, Some(Box::new(NoListener))) {
            Ok(app) => Box::new(app),
            Err(error) => {
                parameters
                    .problems
                    .push(format!("The stress test cannot start: {error:#}."));
                shell(Opening::Title(None))?
            }
        },
    };
    parameters
        .problems
        .iter()
        .for_each(|problem| page::warn(problem));

    let event_loop = EventLoop::with_user_event().build()?;
    page::connect(event_loop.create_proxy());
    let runner = Runner::new(app, choice, event_loop.create_proxy());
    event_loop.spawn_app(runner);
    Ok(())
}

fn own_server() -> Option<Address> {
    Some(Address::parse(&page::own_server()?).ok()?.0)
}

fn shell(opening: Opening) -> Result<Box<dyn App>> {
    let host = Host {
        store: Box::new(storage::BrowserStorage),
        is_page: true,
        device: if page::is_touch_first() {
            Device::Touch
        } else {
            Device::Keyboard
        },
        skin: None,
        recorder: None,
        level_watcher: None,
        skin_watcher: None,
        server: own_server(),
        clipboard: None,
    };
    Ok(Box::new(ShellAndBenchmark::new(Shell::new(host, opening)?)))
}

pub fn window_attributes(_: &ActiveEventLoop) -> WindowAttributes {
    // winit would swallow every key, F5 and Tab too, so the page picks the ones to keep.
    Window::default_attributes()
        .with_title("Boo")
        .with_canvas(Some(page::canvas()))
        .with_prevent_default(false)
}

pub fn open_graphics(
    event_loop: &ActiveEventLoop,
    window: Arc<Window>,
    choice: GraphicsChoice,
    wishes: AdapterWishes,
    proxy: EventLoopProxy<Signal>,
) {
    let descriptor = wgpu::InstanceDescriptor::new_with_display_handle(Box::new(
        event_loop.owned_display_handle(),
    ));
    wasm_bindgen_futures::spawn_local(async move {
        let instance =
            wgpu::util::new_instance_with_webgpu_detection(choice.narrow(descriptor)).await;
        let opened = Presenter::open(instance, window, &wishes).await;
        let _ = proxy.send_event(Signal::Opened(Box::new(opened)));
    });
}

/// The page measures the canvas itself, since it must also know the insets.
pub fn display(_: PhysicalSize<u32>) -> Display {
    let [width, height, ratio, insets @ ..] =
        <[f32; 7]>::try_from(page::metrics()).unwrap_or_default();
    Display {
        size: Vec2::new(width, height).as_uvec2(),
        page_pixel_ratio: Some(ratio),
        insets,
    }
}

/// What only a page has comes through [`page`], not through winit.
pub fn translate(_: &Window, _: &WindowEvent) -> Option<Input> {
    None
}

pub fn take_dropped() -> Option<Input> {
    None
}

/// The page's own text field takes a paste.
pub fn clipboard_text() -> Option<String> {
    None
}

pub fn perform(_: &Window, request: Request) {
    match request {
        Request::Fullscreen(is_on) => page::set_fullscreen(is_on),
        Request::Download { name, bytes } => page::download(&name, &bytes),
        Request::PickFiles => page::pick_files(false),
        Request::PickFolder => page::pick_files(true),
        Request::Copy(text) => page::copy(&text),
        Request::CopyLink(query) => page::copy_link(&query),
        Request::ShowReport { json, opens } => page::show_report(&json, opens),
    }
}

pub fn show(state: &WindowState) {
    page::show_facts(
        state
            .facts
            .iter()
            .flat_map(|(name, value)| [(*name).to_owned(), value.clone()])
            .collect(),
    );
    let (text, label) = state.text_field.clone().unzip();
    page::show_text_field(text.as_deref(), label.unwrap_or_default());
}

pub fn show_adapter(adapter: &AdapterSummary) {
    page::show_backend(adapter.backend);
}
