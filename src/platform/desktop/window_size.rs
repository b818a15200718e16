//! The window's first size. On a small screen it shrinks to fit, rather than hang over the edge.

use winit::{
    dpi::{LogicalSize, PhysicalSize},
    event::InnerSizeWriter,
    event_loop::ActiveEventLoop,
    monitor::MonitorHandle,
    window::Window,
};

const USUAL: LogicalSize<f64> = LogicalSize::new(1280.0, 720.0);

/// A screen's size, and its pixels to a logical one.
type Screen = (PhysicalSize<u32>, f64);

pub fn first(event_loop: &ActiveEventLoop) -> LogicalSize<f64> {
    screen(
        event_loop.primary_monitor(),
        event_loop.available_monitors(),
    )
    .map_or(USUAL, fitted)
}

/// Wayland rounds a screen's scale up, and tells the true one only to a window that is on it.
pub fn refit(window: &Window, scale: f64, mut writer: InnerSizeWriter) {
    let screen = screen(window.primary_monitor(), window.available_monitors());
    let size = window.inner_size().to_logical(scale);
    if let Some(size) = screen.and_then(|screen| refitted(screen, size, scale)) {
        let _ = writer.request_inner_size(size.to_physical(scale));
    }
}

/// Wayland has no primary screen, and may put the window on any.
fn screen(
    primary: Option<MonitorHandle>,
    all: impl Iterator<Item = MonitorHandle>,
) -> Option<Screen> {
    let measure = |monitor: MonitorHandle| (monitor.size(), monitor.scale_factor());
    let smallest = || {
        all.map(measure)
            .min_by_key(|&screen| fitted(screen).width as u32)
    };
    primary.map(measure).or_else(smallest)
}

fn fitted((size, scale): Screen) -> LogicalSize<f64> {
    let room = size.to_logical::<f64>(scale);
    let share = match (room.width / USUAL.width).min(room.height / USUAL.height) {
        fit @ 0.2..1.0 => fit * 0.9,
        _ => 1.0,
    };
    LogicalSize::new(USUAL.width * share, USUAL.height * share)
}

/// Only a window that still has its first size is given another.
fn refitted(screen: Screen, size: LogicalSize<f64>, scale: f64) -> Option<LogicalSize<f64>> {
    let was_rounded = scale != screen.1 && scale.ceil() == screen.1;
    let is_untouched = (size.width - fitted(screen).width).abs() < 2.0;
    (was_rounded && is_untouched).then(|| fitted((screen.0, scale)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_fitted_by_a_rounded_scale_grows_once_the_true_one_is_known() {
        let screen = (PhysicalSize::new(1920, 1080), 2.0);
        let first = fitted(screen);
        assert_eq!(first.cast(), LogicalSize::new(864, 486));
        assert_eq!(refitted(screen, first, 1.25), Some(USUAL));
        assert_eq!(refitted(screen, first, 2.0), None);
        assert_eq!(refitted(screen, LogicalSize::new(700.0, 500.0), 1.25), None);
    }
}
