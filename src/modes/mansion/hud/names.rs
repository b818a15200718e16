//! Names over the players' heads: online, where nobody can point at the screen.

use glam::{Vec2, vec2};

use crate::{
    modes::mansion::{game::Mansion, scene::PLAYER_COLOURS},
    scene::{Rect, Scene, Size, palette},
};

const ABOVE_MIDDLE_PX: f32 = 42.0;
const ROW_PX: f32 = 20.0;
const GAP_PX: f32 = 8.0;

pub fn draw(game: &Mansion, scene: &mut Scene) {
    let seating = scene.seating;
    let tag = |seat: usize| match seating.own == Some(seat) {
        true => ("You", 1.0),
        false => (seating.names[seat].as_str(), 0.6),
    };
    let named = game.players.iter().take(seating.names.len());
    let mut places: Vec<Rect> = (named.enumerate())
        .map(|(seat, player)| {
            let lag = player.body.lag(scene.moment.blend) + seating.smoothing_of(seat);
            let pos = player.body.pos + lag - Vec2::Y * ABOVE_MIDDLE_PX - scene.camera.as_vec2();
            let width = scene.overlay.width(tag(seat).0, Size::Small) + GAP_PX;
            Rect::around(
                scene.viewport.overlay_from_picture(pos),
                vec2(width, ROW_PX),
            )
        })
        .collect();
    stack(&mut places);
    for (seat, place) in places.iter().enumerate() {
        let (name, opacity) = tag(seat);
        let colour = palette::faded(PLAYER_COLOURS[seat], opacity);
        (scene.overlay).centred(name, place.centre(), colour);
    }
}

/// Lifts each place clear of those below it, so that friends who stand together can all be read.
fn stack(places: &mut [Rect]) {
    let mut lowest_first: Vec<&mut Rect> = places.iter_mut().collect();
    lowest_first.sort_by(|a, b| b.max.y.total_cmp(&a.max.y));
    let mut settled: Vec<Rect> = Vec::new();
    for place in lowest_first {
        let floor = (settled.iter())
            .filter(|other| other.min.x < place.max.x && place.min.x < other.max.x)
            .fold(place.max.y, |floor, other| floor.min(other.min.y));
        place.min.y -= place.max.y - floor;
        place.max.y = floor;
        settled.push(*place);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stacked<const N: usize>(centres: [[f32; 2]; N]) -> [[f32; 2]; N] {
        let mut places = centres.map(|centre| Rect::around(centre.into(), vec2(60.0, 20.0)));
        stack(&mut places);
        places.map(|place| place.centre().into())
    }

    #[test]
    fn names_that_would_overlap_stack_upward_and_the_rest_stay() {
        let apart = [[0.0, 0.0], [60.0, 0.0], [0.0, -20.0], [30.0, 90.0]];
        assert_eq!(stacked(apart), apart);
        assert_eq!(
            stacked([[0.0, 0.0]; 3]),
            [[0.0, 0.0], [0.0, -20.0], [0.0, -40.0]]
        );
        assert_eq!(
            stacked([[0.0, 0.0], [50.0, 5.0], [100.0, -2.0], [50.0, -30.0]]),
            [[0.0, -15.0], [50.0, 5.0], [100.0, -15.0], [50.0, -35.0]]
        );
    }
}
