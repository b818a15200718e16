//! Finds the load at which a scene's frame is long enough to measure, on any adapter.
//!
//! It starts from next to nothing and at most quadruples the load at each step, so no frame is
//! ever much longer than the one that it is looking for.

/// The frame that it looks for is this many times the empty one, which may be the display's wait...
const TIMES_EMPTY: f32 = 6.0;
/// ...but within these limits.
const SHORTEST_MS: f32 = 50.0;
const LONGEST_MS: f32 = 200.0;
const MOST_GROWTH: f32 = 4.0;
const NEAR_ENOUGH: f32 = 1.15;

#[derive(Default)]
pub struct Sizing {
    empty_ms: Option<f32>,
    /// One long frame may be a hitch, so it takes two readings in a row.
    has_seemed_enough: bool,
}

impl Sizing {
    /// The load to try after `boos` took `frame_ms`, or `None` if that one will do.
    pub fn next(&mut self, boos: usize, frame_ms: f32, most_boos: usize) -> Option<usize> {
        let empty_ms = self
            .empty_ms
            .insert(self.empty_ms.map_or(frame_ms, |empty| empty.min(frame_ms)));
        let wanted_ms = (TIMES_EMPTY * *empty_ms).clamp(SHORTEST_MS, LONGEST_MS);
        let growth = (wanted_ms / frame_ms).min(MOST_GROWTH);
        let grown = (boos as f64 * f64::from(growth)).ceil() as usize;
        let is_enough = growth <= NEAR_ENOUGH || boos >= most_boos;
        match (
            is_enough,
            std::mem::replace(&mut self.has_seemed_enough, is_enough),
        ) {
            (true, true) => None,
            (true, false) => Some(boos),
            (false, _) => Some(grown.min(most_boos)),
        }
    }
}
