//! What the maze says of itself: to a bot, to `--json`, to the screen at its end, and to the ear.

use super::{
    board::Treat,
    game::Maze,
    grid::{Ground, TILE_PX, centre_px},
};
use crate::modes::MapView;

pub fn map(game: &Maze) -> MapView {
    let grid = game.grid();
    let mut map = MapView::of_grid(TILE_PX, grid.size.as_uvec2(), |cell| {
        match (grid.at(cell), game.treats[grid.index(cell)]) {
            (Ground::Hedge, _) => ("wall", true),
            (Ground::House, _) => ("house", true),
            (Ground::Lawn, _) => ("lawn", true),
            (Ground::Path, Some(Treat::Dot)) => ("dot", false),
            (Ground::Path, Some(Treat::Pellet)) => ("pellet", false),
            (Ground::Path, None) => ("path", false),
        }
    });
    map.add_points("start", [centre_px(game.board.start)]);
    map
}
