//! The level being played, as plain data for a bot outside the game.

use glam::{IVec2, UVec2, Vec2};

use crate::sim::cells_within;

/// A level as it stands at the latest tick. The grid's top left corner is the world's origin,
/// and `docs/api.md` lists the classes.
#[derive(Clone, Debug, PartialEq)]
pub struct MapView {
    pub tile_px: u32,
    /// In cells.
    pub size: UVec2,
    /// Row by row.
    pub cells: Vec<MapCell>,
    /// All but the players and the common boos.
    pub objects: Vec<MapObject>,
    /// The middle lines of walls that keep to no grid.
    pub segments: Vec<MapSegment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapCell {
    pub class: &'static str,
    /// The player cannot enter it from any side.
    pub is_solid: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapObject {
    pub class: &'static str,
    /// Its centre.
    pub pos: Vec2,
    /// Zero for a point.
    pub size: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapSegment {
    pub class: &'static str,
    pub ends: [Vec2; 2],
}

impl MapView {
    /// `cell_at` gives a cell's class, and whether it is solid.
    pub(super) fn of_grid(
        tile_px: u32,
        size: UVec2,
        cell_at: impl Fn(IVec2) -> (&'static str, bool),
    ) -> Self {
        let cells = cells_within(size.as_ivec2()).map(cell_at);
        Self {
            tile_px,
            size,
            cells: (cells.map(|(class, is_solid)| MapCell { class, is_solid })).collect(),
            objects: Vec::new(),
            segments: Vec::new(),
        }
    }

    pub(super) fn add_points(&mut self, class: &'static str, at: impl IntoIterator<Item = Vec2>) {
        at.into_iter()
            .for_each(|pos| self.add(class, pos, Vec2::ZERO));
    }

    pub(super) fn add(&mut self, class: &'static str, pos: Vec2, size: Vec2) {
        self.objects.push(MapObject { class, pos, size });
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::{
        files::rules::preset,
        modes::{self, Mind, Mode},
        sim::Scratch,
    };

    /// The map at the start, and after the bots have played. Nobody is ever in a solid cell.
    fn before_and_after(mode: &str, ticks: u32) -> [MapView; 2] {
        let info = modes::find(mode).unwrap();
        let mut game = preset(info, info.default_preset, 1)
            .unwrap()
            .start()
            .unwrap();
        let before = game.map().unwrap();
        let mut minds: Vec<Mind> = (0..info.seats).map(|_| Mind::default()).collect();
        for tick in 0..ticks {
            let decide = |(seat, mind): (usize, &mut Mind)| {
                mind.last = game.bot(seat, mind);
                mind.last
            };
            let commands: Vec<_> = minds.iter_mut().enumerate().map(decide).collect();
            game.step(&commands, &mut Scratch::default());
            assert!(tick % 20 > 0 || mode == "putt" || !is_in_a_wall(&*game));
        }
        [before, game.map().unwrap()]
    }

    fn is_in_a_wall(game: &dyn Mode) -> bool {
        cell_at(&game.map().unwrap(), game.player(0).unwrap().pos).is_solid
    }

    fn cell_at(map: &MapView, pos: Vec2) -> MapCell {
        assert_eq!(map.cells.len() as u32, map.size.element_product());
        let cell = pos.as_uvec2() / map.tile_px;
        map.cells[(cell.y * map.size.x + cell.x) as usize]
    }

    fn count(map: &MapView, class: &str) -> usize {
        map.cells.iter().filter(|cell| cell.class == class).count()
    }

    fn solids(map: &MapView) -> Vec<&str> {
        let solid = map.cells.iter().filter(|cell| cell.is_solid);
        Vec::from_iter(BTreeSet::from_iter(solid.map(|cell| cell.class)))
    }

    fn place_of(map: &MapView, class: &str) -> Vec2 {
        let found = map.objects.iter().find(|object| object.class == class);
        found.expect(class).pos
    }

    #[test]
    fn survival_has_no_map() {
        let game = preset(modes::MAIN_MODE, "normal", 1).unwrap().start();
        assert_eq!(game.unwrap().map(), None);
    }

    #[test]
    fn the_mansion_shows_its_walls_rooms_and_candles() {
        let [map, _] = before_and_after("mansion", 300);
        assert_eq!(solids(&map), ["low", "pillar", "wall"]);
        for class in ["start", "candle"] {
            assert_eq!(cell_at(&map, place_of(&map, class)).class, "floor");
        }
        let mut rooms = map.objects.iter().filter(|it| it.class == "room");
        assert!(rooms.any(|room| room.size.min_element() > 100.0));
    }

    #[test]
    fn the_maze_loses_the_dots_that_are_eaten() {
        let [before, after] = before_and_after("maze", 300);
        assert!(count(&after, "dot") < count(&before, "dot"));
        assert_eq!(count(&before, "pellet"), 4);
        assert_eq!(count(&after, "wall"), count(&before, "wall"));
        assert!(solids(&before).contains(&"house"));
        assert!(!cell_at(&before, place_of(&before, "start")).is_solid);
    }

    #[test]
    fn the_rooftops_show_the_whole_level_and_lose_the_coins_that_are_taken() {
        let [before, after] = before_and_after("rooftops", 600);
        assert!(count(&after, "coin") < count(&before, "coin"));
        assert!(solids(&before).contains(&"solid") && !solids(&before).contains(&"ledge"));
        assert!(place_of(&before, "goal").x > place_of(&before, "start").x + 1280.0);
        let is_a_foe = |object: &MapObject| ["rat", "snail"].contains(&object.class);
        assert!(after.objects.iter().any(is_a_foe));
    }

    #[test]
    fn putt_shows_a_closed_boundary_around_the_tee_and_the_ghost() {
        let [map, _] = before_and_after("putt", 0);
        assert_eq!(place_of(&map, "ball"), place_of(&map, "tee"));
        for pos in ["tee", "ghost"].map(|class| place_of(&map, class)) {
            let edges = map.segments.iter().filter(|it| it.class == "boundary");
            let is_on_the_right = |&&MapSegment { ends: [a, b], .. }: &&MapSegment| {
                (a.y > pos.y) != (b.y > pos.y) && a.x > pos.x
            };
            assert_eq!(edges.filter(is_on_the_right).count() % 2, 1);
            assert!(!cell_at(&map, pos).is_solid);
        }
        assert_eq!(solids(&map), ["outside"]);
    }

    #[test]
    fn blast_loses_the_crates_that_are_broken() {
        let [before, after] = before_and_after("blast", 900);
        assert_eq!(solids(&before), ["crate", "stone"]);
        assert!(count(&after, "crate") < count(&before, "crate"));
        assert_eq!(count(&after, "stone"), 64 + 49);
    }
}
