//! The boos that the screen shows.

use glam::Vec2;

use crate::modes::survival::game::Survival;

#[derive(Clone, Copy)]
pub struct Seen {
    pub pos: Vec2,
    /// Ticks for which it will stay still.
    pub hold: u32,
    /// In px per tick, for one that keeps to a course. The lightning shows that before it moves.
    pub march: Option<Vec2>,
}

pub struct Sight(pub Vec<Seen>);

impl Sight {
    pub fn of(game: &Survival) -> Self {
        let (swarm, mario) = (&game.swarm, &game.mario);
        let blackout = game.blackout.filter(|it| it.hides(game.ticks));
        let shows = |seen: &Seen| {
            blackout.is_none_or(|blackout| {
                seen.pos.distance(mario.body.pos) <= blackout.sight_px
                    || mario.beam.is_some_and(|beam| beam.contains(seen.pos))
            })
        };
        let first = swarm.len() - swarm.foremost().size_hint().0;
        let boos = (first..).zip(swarm.foremost()).map(|(index, boo)| {
            let named = game.named.as_ref();
            let course = named.and_then(|named| named.marchers.course_of(index, swarm));
            Seen {
                pos: boo.pos,
                hold: boo.mood.hold(),
                march: course.map(|course| course.velocity_at(boo.pos)),
            }
        });
        Self(boos.filter(shows).collect())
    }

    /// Where the boos are, with the marchers as far on as these ticks take them.
    pub fn crowd_in(&self, ticks: u32) -> Vec<Vec2> {
        let place = |seen: &Seen| match seen.march {
            Some(velocity) => seen.pos + velocity * ticks.saturating_sub(seen.hold) as f32,
            None => seen.pos,
        };
        self.0.iter().map(place).collect()
    }
}
