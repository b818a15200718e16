//! The event loop: it feeds an [`App`] input and time, and draws only when there is a reason to.

use std::{io::Write, sync::Arc, time::Duration};

use anyhow::{Result, anyhow};
use glam::UVec2;
use web_time::Instant;
use winit::{
    application::ApplicationHandler,
    dpi::{PhysicalPosition, PhysicalSize},
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy},
    window::{Window, WindowId},
};

use super::{
    GraphicsChoice,
    faults::Faults,
    frame_limit::FrameLimit,
    gamepad::Gamepads,
    host,
    input::Translator,
    presenter::{NoFrame, Presenter},
    recovery::Recovery,
};
use crate::{
    render::{AdapterWishes, Failure, FrameCost},
    scene::{Display, Viewport},
    ui::{App, Input, PadEvent, RedrawMode, WindowState},
};

const RETRY_FRAME_AFTER: Duration = Duration::from_millis(20);

/// What reaches the loop from outside it. Only a page sends the last two.
pub enum Signal {
    Opened(Box<Result<Presenter>>),
    /// Ctrl-C, or the system shutting down.
    Close,
    Input(Input),
    #[cfg(target_arch = "wasm32")]
    Redraw,
    /// The browser took the WebGL context away, or gave it back.
    #[cfg(target_arch = "wasm32")]
    Context {
        is_there: bool,
    },
}

enum Graphics {
    OpenAt(Instant),
    /// A [`Signal`] will end this state, or nothing will.
    Waiting,
    Ready(Box<Presenter>),
}

pub struct Runner {
    app: Box<dyn App>,
    choice: GraphicsChoice,
    proxy: EventLoopProxy<Signal>,
    window: Option<Arc<Window>>,
    /// As last told. Asking X11 takes a round trip, and a panic if the window is gone.
    window_size: PhysicalSize<u32>,
    graphics: Graphics,
    recovery: Recovery,
    /// The adapter that the settings name, once the app has said.
    preferred: Option<Option<String>>,
    /// No frame has been shown since a device went. On Wayland, winit holds redraws back until
    /// the last one that it was told of is shown, which that device may never have done.
    is_stalled: bool,
    frame_limit: FrameLimit,
    is_fullscreen: bool,
    faults: Faults,
    translator: Translator,
    gamepads: Gamepads,
    has_focus: bool,
    display: Option<Display>,
    state: Option<WindowState>,
    last_frame: Instant,
    redraw_at: Option<Instant>,
    poll_at: Instant,
    /// How it ended.
    pub outcome: Result<()>,
}

impl Runner {
    pub fn new(app: Box<dyn App>, choice: GraphicsChoice, proxy: EventLoopProxy<Signal>) -> Self {
        Self {
            app,
            choice,
            proxy,
            window: None,
            window_size: PhysicalSize::default(),
            graphics: Graphics::OpenAt(Instant::now()),
            recovery: Recovery::default(),
            preferred: None,
            is_stalled: false,
            frame_limit: FrameLimit::new(Instant::now()),
            is_fullscreen: false,
            faults: Faults::from_env(),
            translator: Translator::default(),
            gamepads: Gamepads::open(),
            has_focus: true,
            display: None,
            state: None,
            last_frame: Instant::now(),
            redraw_at: None,
            poll_at: Instant::now(),
            outcome: Ok(()),
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        host::show_failure(&format!("{error:#}"));
        self.outcome = Err(error);
        self.drop_graphics();
        event_loop.exit();
    }

    fn drop_graphics(&mut self) {
        self.app.device_gone();
        (self.graphics, self.is_stalled) = (Graphics::Waiting, true);
    }

    fn request_redraw(&self) {
        self.window
            .iter()
            .for_each(|window| window.request_redraw());
    }

    fn feed(&mut self, input: Input) {
        if let Input::Focus(has_focus) = input {
            self.has_focus = has_focus;
        }
        if !matches!(input, Input::Pointer(pointer) if pointer.phase == crate::ui::Phase::Moved)
            && host::allows_sound()
        {
            self.app.input(Input::SoundAllowed);
        }
        if self.app.input(input) {
            self.request_redraw();
        }
    }

    fn poll_gamepads(&mut self) {
        // Unlike keys, a pad's events come whichever window has the focus.
        for input in self.gamepads.poll() {
            let is_plug = matches!(
                input,
                Input::Pad {
                    event: PadEvent::Plugged | PadEvent::Unplugged,
                    ..
                }
            );
            if self.has_focus || is_plug {
                self.feed(input);
            }
        }
    }

    fn is_typing(&self) -> bool {
        self.state
            .as_ref()
            .is_some_and(|state| state.text_field.is_some())
    }

    /// Does what the app wants done.
    fn serve(&mut self, event_loop: &ActiveEventLoop) {
        let Some(window) = &self.window else { return };
        for request in self.app.take_requests() {
            host::perform(window, request);
        }
        let state = self.app.window_state();
        let wanted = state.graphics.as_ref().map(|wishes| wishes.adapter.clone());
        if state.quit && !self.faults.forbids_quitting() {
            event_loop.exit();
        }
        if self.state.as_ref() != Some(&state) && self.display.is_some() {
            window.set_cursor_visible(state.show_cursor);
            host::show(&state);
            if self.is_typing() != state.text_field.is_some() {
                allow_input_method(window, self.window_size, state.text_field.is_some());
            }
            self.state = Some(state);
        }
        if let Some(wanted) = wanted {
            self.prefer_adapter(wanted);
        }
    }

    /// A choice in the options takes effect at once, and overrules the command line's.
    fn prefer_adapter(&mut self, wanted: Option<String>) {
        let old = self.preferred.replace(wanted);
        if old.is_some() && old != self.preferred {
            self.drop_graphics();
            self.choice.adapter = None;
            (self.recovery, self.graphics) =
                (Recovery::default(), Graphics::OpenAt(Instant::now()));
        }
    }

    /// macOS leaves fullscreen only after its last resize, and with no event.
    fn watch_fullscreen(&mut self) {
        let window = self.window.as_ref();
        let is_on = window.is_some_and(|window| window.fullscreen().is_some());
        if std::mem::replace(&mut self.is_fullscreen, is_on) != is_on {
            self.feed(Input::Fullscreen(is_on));
        }
    }

    fn measure_displays(&mut self, event_loop: &ActiveEventLoop) {
        let displays = event_loop.available_monitors();
        let rates = displays.filter_map(|display| display.refresh_rate_millihertz());
        self.frame_limit.display_hz = rates.max().map(|millihertz| millihertz.div_ceil(1000));
    }

    fn device_failed(&mut self, event_loop: &ActiveEventLoop, failure: &Failure) {
        // The old surface must be gone before the window gets a new one.
        self.drop_graphics();
        let Some(wait) = self.recovery.failed() else {
            let error = anyhow!("{failure}, again and again; update the graphics driver");
            return self.fail(event_loop, error);
        };
        if self.app.device_failed(failure) {
            let _ = writeln!(
                std::io::stderr(),
                "boo: {failure}; starting the graphics again"
            );
            self.graphics = Graphics::OpenAt(Instant::now() + wait);
        }
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) {
        self.redraw_at = None;
        let (Some(window), Graphics::Ready(presenter)) = (self.window.clone(), &mut self.graphics)
        else {
            return;
        };
        let full = host::display(self.window_size);
        let Some((display, scale)) = drawable(full, presenter.renderer.gpu().largest_texture_px())
        else {
            return self.app.out_of_sight();
        };
        self.translator.pointer_scale = scale;
        if self.display.replace(display) != Some(display) {
            self.app.resize(Viewport::new(display));
        }

        let WindowState {
            vsync, graphics, ..
        } = self.app.window_state();
        self.redraw_at = graphics.and_then(|wishes| {
            self.frame_limit
                .wait_until(Instant::now(), wishes.frame_limit)
        });
        if self.redraw_at.is_some() {
            return;
        }
        // The wait for the display comes first, so that the frame shows the freshest input.
        let frame = match presenter.acquire(display.size, vsync, &mut self.faults) {
            Ok(frame) => frame,
            Err(NoFrame::NotNow) => {
                self.app.out_of_sight();
                return self.redraw_at = Some(Instant::now() + RETRY_FRAME_AFTER);
            }
            Err(NoFrame::Failed(failure)) => return self.device_failed(event_loop, &failure),
        };
        self.poll_gamepads();
        let Graphics::Ready(presenter) = &mut self.graphics else {
            return;
        };
        let now = Instant::now();
        self.app
            .advance(now - std::mem::replace(&mut self.last_frame, now));
        let advanced = Instant::now();
        let (scene, options) = self.app.scene();
        let cost = FrameCost {
            scene: advanced.elapsed(),
            ..presenter.renderer.draw(&scene, &options, &frame.view)
        };
        // On Wayland this holds the next frame back until the compositor wants one.
        if vsync || presenter.is_always_paced {
            window.pre_present_notify();
        }
        if !self.faults.spoils_present(&presenter.renderer.gpu().device) {
            presenter.present(frame);
        }
        self.app.frame_drawn(cost);
        self.recovery.frame_drawn();
        self.is_stalled = false;
        match self.app.window_state().redraw {
            RedrawMode::EveryFrame => window.request_redraw(),
            RedrawMode::After(wait) => self.redraw_at = Some(now + wait),
            RedrawMode::Idle => {}
        }
    }
}

/// In play it would swallow keys. Its candidates go under the text field, near the window's middle.
fn allow_input_method(window: &Window, size: PhysicalSize<u32>, is_allowed: bool) {
    window.set_ime_allowed(is_allowed);
    let field = PhysicalPosition::new(size.width / 2, size.height / 3);
    window.set_ime_cursor_area(field, PhysicalSize::new(1, size.height / 16));
}

/// A display that fits the texture limit, and by how much it shrank. A minimised window has none.
fn drawable(display: Display, largest_px: u32) -> Option<(Display, f32)> {
    let scale = (largest_px as f32 / display.size.max_element() as f32).min(1.0);
    let shrunk = Display {
        size: (display.size.as_vec2() * scale)
            .round()
            .as_uvec2()
            .clamp(UVec2::ONE, UVec2::splat(largest_px)),
        page_pixel_ratio: display.page_pixel_ratio.map(|ratio| ratio * scale),
        insets: display.insets.map(|inset| inset * scale),
    };
    (display.size.min_element() > 0).then_some((shrunk, scale))
}

impl ApplicationHandler<Signal> for Runner {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            let mut attributes = host::window_attributes(event_loop);
            if let Some(size) = self.choice.window_size {
                attributes = attributes.with_inner_size(PhysicalSize::new(size.x, size.y));
            }
            match event_loop.create_window(attributes) {
                Ok(window) => {
                    (self.window_size, self.window) = (window.inner_size(), Some(Arc::new(window)))
                }
                Err(error) => self.fail(event_loop, anyhow!("cannot open a window ({error})")),
            }
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, signal: Signal) {
        match signal {
            Signal::Close => event_loop.exit(),
            Signal::Opened(opened) => match *opened {
                Ok(presenter) => {
                    host::show_adapter(&presenter.renderer.gpu().summary);
                    self.app
                        .device_ready(presenter.renderer.gpu(), presenter.is_always_paced);
                    self.recovery.opened(&presenter.renderer.gpu().summary);
                    self.graphics = Graphics::Ready(Box::new(presenter));
                    self.measure_displays(event_loop);
                    if host::allows_sound() {
                        self.feed(Input::SoundAllowed);
                    }
                    self.redraw_at = Some(Instant::now());
                }
                Err(error) if !self.recovery.is_under_way() => self.fail(event_loop, error),
                Err(error) => self.device_failed(event_loop, &Failure::Error(format!("{error:#}"))),
            },
            Signal::Input(input) => {
                // The page's field must be put right even if the game has taken none of an edit.
                self.state
                    .take_if(|_| matches!(input, Input::TextEdited(_)));
                self.feed(input);
            }
            #[cfg(target_arch = "wasm32")]
            Signal::Redraw => self.request_redraw(),
            #[cfg(target_arch = "wasm32")]
            Signal::Context { is_there: false } => self.drop_graphics(),
            #[cfg(target_arch = "wasm32")]
            Signal::Context { is_there: true } => self.device_failed(
                event_loop,
                &Failure::Lost("the browser reset it".to_owned()),
            ),
        }
        self.serve(event_loop);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = self.window.clone() else {
            return;
        };
        for input in self
            .translator
            .translate(&event)
            .into_iter()
            .chain(host::translate(&window, &event))
        {
            self.feed(input);
        }
        if self.is_typing()
            && self.translator.is_paste(&event)
            && let Some(text) = host::clipboard_text()
        {
            self.feed(Input::Inserted(text));
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => self.redraw(event_loop),
            WindowEvent::Resized(size) => {
                self.window_size = size;
                window.request_redraw();
            }
            WindowEvent::Focused(true) => self.measure_displays(event_loop),
            WindowEvent::Occluded(true) => self.app.out_of_sight(),
            WindowEvent::ScaleFactorChanged { .. } | WindowEvent::Occluded(false) => {
                window.request_redraw()
            }
            _ => {}
        }
        self.serve(event_loop);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.poll_gamepads();
        if let Some(files) = host::take_dropped() {
            self.feed(files);
        }
        self.watch_fullscreen();
        self.serve(event_loop);
        let now = Instant::now();
        if self.poll_at <= now {
            self.poll_at = now + self.app.poll_interval();
            if self.app.poll() {
                self.request_redraw();
            }
            // A device that fails in mid-frame may get no other frame in which to be noticed.
            if let Graphics::Ready(presenter) = &self.graphics
                && let Some(failure) = presenter.failure()
            {
                self.device_failed(event_loop, &failure);
            }
        }
        if self.redraw_at.take_if(|at| *at <= now).is_some() {
            match self.is_stalled {
                true => self.redraw(event_loop),
                false => self.request_redraw(),
            }
        }
        let mut open_at = None;
        match (&self.graphics, &self.window) {
            (Graphics::OpenAt(at), Some(window)) if *at <= now => {
                let wishes = AdapterWishes {
                    preferred: self.preferred.clone().flatten(),
                    ..AdapterWishes::only(self.choice.adapter.as_deref())
                };
                host::open_graphics(
                    event_loop,
                    window.clone(),
                    self.choice.clone(),
                    self.recovery.narrow(wishes),
                    self.proxy.clone(),
                );
                self.graphics = Graphics::Waiting;
            }
            (Graphics::OpenAt(at), _) => open_at = Some(*at),
            _ => {}
        }
        let pads_at = self.gamepads.idle_interval().map(|interval| now + interval);
        let times = [self.redraw_at, open_at, pads_at].into_iter().flatten();
        event_loop.set_control_flow(ControlFlow::WaitUntil(
            times.fold(self.poll_at, Instant::min),
        ));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface goes before the connection to the display does.
        self.drop_graphics();
        let closed = self.app.close();
        self.outcome = std::mem::replace(&mut self.outcome, Ok(())).and(closed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::uvec2;

    #[test]
    fn a_minimised_window_is_not_drawn_and_a_huge_one_keeps_to_the_texture_limit() {
        for size in [uvec2(0, 0), uvec2(800, 0), uvec2(0, 600)] {
            assert_eq!(drawable(Display::plain(size), 2048), None);
        }
        let fitted = |size| drawable(Display::plain(size), 2048).unwrap().0.size;
        assert_eq!(fitted(uvec2(1920, 1080)), uvec2(1920, 1080));
        assert_eq!(fitted(uvec2(8192, 2048)), uvec2(2048, 512));
        assert_eq!(fitted(uvec2(30_000, 1)), uvec2(2048, 1));
    }
}
