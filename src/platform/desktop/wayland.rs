//! wgpu's OpenGL cannot draw to a Wayland window on Mesa, which offers no configuration there that
//! wgpu takes. It can through XWayland, and winit must be told which before there is any window.

use wgpu::Backends;

use crate::render::{AdapterSummary, AdapterWishes, GraphicsChoice, adapters};

pub const NEEDS_X11: &str = "on Wayland, OpenGL draws only through XWayland, which is not running";

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

fn is_wayland() -> bool {
    is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET")
}

pub fn lacks_x11() -> bool {
    is_wayland() && !is_set("DISPLAY")
}

pub fn is_better_through_x11(choice: &GraphicsChoice) -> bool {
    // Most machines have a GPU with Vulkan, and need not load OpenGL to learn so.
    is_wayland()
        && is_set("DISPLAY")
        && best(choice, Backends::VULKAN).is_none_or(|best| best.software)
        && best(choice, Backends::all()).is_some_and(|best| best.backend == "gl")
}

fn best(choice: &GraphicsChoice, among: Backends) -> Option<AdapterSummary> {
    let allowed = choice.backends.or(Backends::from_env());
    let narrowed = GraphicsChoice {
        backends: Some(allowed.unwrap_or(among) & among),
        ..choice.clone()
    };
    let found = pollster::block_on(adapters::list(&narrowed.headless_instance(), None));
    let mut listed: Vec<_> = found.iter().map(AdapterSummary::of).collect();
    let order = AdapterWishes::only(choice.adapter.as_deref()).order(&listed);
    Some(listed.swap_remove(*order.ok()?.first()?))
}
