//! Where each sheet goes in the atlas.

use std::collections::BTreeSet;

use glam::UVec2;

/// Places the rectangles, tallest first, each as high up as it fits beside those before it.
/// Returns their corners, in the order given, and the height that they take.
pub fn pack(sizes: &[UVec2], width: u32) -> (Vec<UVec2>, u32) {
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(sizes[index].y));
    let mut corners = vec![UVec2::ZERO; sizes.len()];
    let mut placed: Vec<[UVec2; 2]> = Vec::new();
    for index in order {
        let size = sizes[index];
        let edges = |axis: usize| placed.iter().map(move |[_, max]| max[axis]).chain([0]);
        let is_free = |min: &UVec2| {
            let overlaps =
                |[a, b]: &[UVec2; 2]| min.cmplt(*b).all() && (min + size).cmpgt(*a).all();
            min.x + size.x <= width && !placed.iter().any(overlaps)
        };
        let sorted = |axis: usize| BTreeSet::from_iter(edges(axis));
        let (lefts, tops) = (sorted(0), sorted(1));
        let mut spots = tops
            .iter()
            .flat_map(|&y| lefts.iter().map(move |&x| UVec2::new(x, y)));
        let best = spots.find(is_free);
        corners[index] = best.expect("no sheet is wider than the atlas");
        placed.push([corners[index], corners[index] + size]);
    }
    (
        corners,
        placed.iter().map(|[_, max]| max.y).max().unwrap_or(0),
    )
}
