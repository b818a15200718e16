//! The maze's bot. It knows what the screen shows: the dots, and where each ghost is, which way it
//! is going and how it looks. It does not know what a ghost will choose.
//!
//! It works out how soon a ghost could be in each cell, and for each way out of its next junction
//! how far it could run and still be first. Of the ways with room to escape, it takes the one
//! that soonest comes to something to eat.

use glam::IVec2;

use super::{
    board::Treat,
    game::{Maze, Phase},
    ghost::{Doing, Ghost},
    grid::{Grid, Way, Ways},
    mario::Mario,
    mover::UNITS_PER_CELL,
    search::{Reach, Search},
};
use crate::{
    modes::Mind,
    sim::{Buttons, Command, scramble},
};

const DECIDES_EVERY_TICKS: u32 = 3;
/// A way with this many cells of clear running is as safe as any.
const SAFE_CELLS: u32 = 12;
/// It follows a ghost's possible routes this far.
const WATCHED_CELLS: u32 = 20;
/// It wants to be in a cell this long before a ghost can be.
const MARGIN_TICKS: i32 = 12;
/// A fleeing ghost is worth a detour of this many cells.
const GHOST_WORTH_CELLS: i32 = 10;
/// It lights a ghost that is this near in front.
const SHINES_WITHIN_CELLS: usize = 3;
/// Without this it would dither between two equal dots.
const COST_OF_TURNING_BACK: i32 = 2;
const COST_OF_NOTHING_TO_EAT: i32 = 100_000;
/// With `--bot-errors`, its attention lapses for one spell in so many.
const LAPSES_ONE_IN: u32 = 8;
const LAPSE_TICKS: u32 = 15;

#[derive(Clone, Default)]
struct Memory {
    search: Search,
    /// For each cell, the ticks until a dangerous ghost could be there.
    danger_in: Vec<i32>,
}

pub fn decide(game: &Maze, mind: &mut Mind) -> Command {
    if game.phase != Phase::Playing {
        return Command::default();
    }
    let spell = (game.ticks / LAPSE_TICKS) ^ game.seed as u32;
    let lapses = mind.errs && scramble(spell).is_multiple_of(LAPSES_ONE_IN);
    if lapses || !game.ticks.is_multiple_of(DECIDES_EVERY_TICKS) {
        return mind.last;
    }
    // Where what it has already pressed will have taken it.
    let mut mario = game.mario;
    for &command in &mind.committed {
        mario.listen(command, game.grid());
        mario.run(game.grid(), game.pace.mario, &game.rules.mario);
    }
    let delay = mind.committed.len() as i32;
    let uses_light = mind.uses_light;
    let memory: &mut Memory = mind.memory();
    memory.watch_ghosts(game, delay);
    // Pressed too soon, a turn would be taken at the opening behind him.
    let is_in_time = |&way: &Way| !mario.has_just_missed(way, game.grid(), &game.rules.mario);
    let way = memory.best_way(game, &mario).filter(is_in_time);
    let way = way.unwrap_or(mario.mover.way);
    let shines = uses_light && faces_a_ghost(game, &mario, delay);
    let direction = way.step().to_array().map(|axis| axis as i8);
    Command::keys(direction, Buttons::NONE.with(Buttons::LIGHT, shines))
}

fn faces_a_ghost(game: &Maze, mario: &Mario, delay: i32) -> bool {
    let grid = game.grid();
    let range = SHINES_WITHIN_CELLS + (delay * game.pace.chase / UNITS_PER_CELL) as usize;
    let mut ahead = grid.corridor(mario.mover.cell, mario.mover.way).take(range);
    ahead.any(|cell| {
        let is_there = |ghost: &Ghost| ghost.mover.nearest(grid) == cell;
        let mut ghosts = game.ghosts.iter();
        ghosts.any(|ghost| ghost.is_out() && !ghost.is_scared && is_there(ghost))
    })
}

/// The first step of a plan: a way to press, and the centre from which its routes go on.
struct Opening {
    press: Way,
    centre: IVec2,
    units_off: i32,
    onward: Ways,
}

impl Memory {
    fn watch_ghosts(&mut self, game: &Maze, delay: i32) {
        let grid = game.grid();
        self.danger_in.clear();
        self.danger_in.resize(grid.area(), i32::MAX);
        let threats = game
            .ghosts
            .iter()
            .filter(|ghost| ghost.is_out() && (!ghost.is_scared || game.is_fright_fading()));
        for ghost in threats {
            // One that does not see him yet will, before it gets to him.
            let speed = match ghost.seen_ticks {
                0 => (2 * game.pace.cruise + game.pace.chase) / 3,
                _ => game.pace.chase,
            };
            let (centre, units_off) = ghost.mover.next_centre(grid);
            let mut mark = |cell: IVec2, units: i32| {
                let soonest = &mut self.danger_in[grid.index(cell)];
                *soonest = (units / speed - delay).min(*soonest);
            };
            mark(ghost.mover.nearest(grid), 0);
            mark(centre, units_off);
            let can_enter = |reach: Reach| {
                let is_indoors = ghost.doing == Doing::Leaving && grid.is_haunted(reach.cell);
                reach.steps <= WATCHED_CELLS && (is_indoors || grid.is_path(reach.cell))
            };
            let onward = Ways::ALL.that(|way| way != ghost.mover.way.back());
            for reach in self.search.spread(grid, centre, onward, can_enter) {
                mark(reach.cell, units_off + reach.steps as i32 * UNITS_PER_CELL);
            }
        }
    }

    fn best_way(&mut self, game: &Maze, mario: &Mario) -> Option<Way> {
        let heading = mario.mover.way;
        let judged = openings(game.grid(), mario).map(|opening| {
            let (room, meal_in) = self.judge(game, &opening);
            let cost = meal_in + COST_OF_TURNING_BACK * i32::from(opening.press == heading.back());
            ((SAFE_CELLS - room, cost), opening.press)
        });
        judged.min_by_key(|&(rank, _)| rank).map(|(_, way)| way)
    }

    /// How many cells of clear running it has, and how many to the best thing to eat.
    fn judge(&mut self, game: &Maze, opening: &Opening) -> (u32, i32) {
        let grid = game.grid();
        let is_clear = |cell: IVec2, steps: u32| {
            let units = opening.units_off + steps as i32 * UNITS_PER_CELL;
            units / game.pace.mario + MARGIN_TICKS < self.danger_in[grid.index(cell)]
        };
        let (mut room, mut meal_in) = (0, COST_OF_NOTHING_TO_EAT);
        if opening.units_off > 0 && !is_clear(opening.centre, 0) {
            return (room, meal_in);
        }
        // Even a dead end will do if there is time to come back out of it.
        if is_clear(opening.centre, 2 * SAFE_CELLS) {
            room = SAFE_CELLS;
        }
        // What lies beyond a ghost now will be free by the time that he is there.
        let can_enter = |Reach { cell, steps, .. }| {
            grid.is_path(cell) && (steps > SAFE_CELLS || is_clear(cell, steps))
        };
        let beyond = self
            .search
            .spread(grid, opening.centre, opening.onward, can_enter);
        let cells = beyond.map(|reach| (reach.cell, reach.steps));
        for (cell, steps) in std::iter::once((opening.centre, 0)).chain(cells) {
            let treat = game.treats[grid.index(cell)];
            let is_refuge = treat == Some(Treat::Pellet);
            room = room.max(if is_refuge { SAFE_CELLS } else { steps + 1 });
            let worth = match treat {
                _ if has_prey(game, cell) => Some(GHOST_WORTH_CELLS),
                _ => treat.map(|_| 0),
            };
            meal_in = worth.map_or(meal_in, |worth| meal_in.min(steps as i32 - worth));
            if room >= SAFE_CELLS && steps as i32 - GHOST_WORTH_CELLS >= meal_in {
                break;
            }
        }
        (room.min(SAFE_CELLS), meal_in)
    }
}

fn has_prey(game: &Maze, cell: IVec2) -> bool {
    let is_prey = |ghost: &Ghost| ghost.is_scared && ghost.mover.nearest(game.grid()) == cell;
    !game.is_fright_fading() && game.ghosts.iter().any(is_prey)
}

/// Each way on from the next centre, and turning back at once.
fn openings(grid: &Grid, mario: &Mario) -> impl Iterator<Item = Opening> {
    let mover = mario.mover;
    let (centre, units_off) = mover.next_centre(grid);
    let back = mover.way.back();
    let ahead = grid.exits(centre).that(|way| units_off == 0 || way != back);
    let (ahead, is_dead_end) = (ahead.iter(), ahead.count() == 0);
    let turns = ahead.map(move |way| (way, Ways::only(way)));
    let into_dead_end = is_dead_end.then_some((mover.way, Ways::only(back)));
    let onward = turns
        .chain(into_dead_end)
        .map(move |(press, onward)| Opening {
            press,
            centre,
            units_off,
            onward,
        });
    onward.chain((units_off > 0).then(|| Opening {
        press: back,
        centre: mover.cell,
        units_off: mover.progress,
        onward: Ways::ALL.that(|way| way != mover.way),
    }))
}
