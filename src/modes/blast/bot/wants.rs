//! What a bot thinks a place is worth, and whether to put a bomb down.

use glam::IVec2;

use super::{
    View,
    routes::{Routes, Stop},
};
use crate::{
    modes::blast::{
        bomb::Bomb,
        cellar::{SIDE, TILE_PX, Tile, centre_px},
        danger::Danger,
        player::Player,
        rules::timer,
    },
    sim::{TICKS_PER_SECOND, scramble},
};

// Worths, against a cost for each step on the way.
const STEP: i32 = 10;
const GIFT: i32 = 190;
const DIGGING: i32 = 80;
const EACH_CRATE: i32 = 22;
const SEEN_GIFT: i32 = 30;
/// The worth of standing by a rival grows by 1 a second between these two.
const HUNTING: [i32; 2] = [20, 100];
const HUNTING_STEP: i32 = 3;
const EACH_CELL_FROM_PREY: i32 = 8;
/// More than any want, for each cell nearer to the boos than [`BOOS_MATTER_CELLS`].
const EACH_CELL_TO_BOOS: f32 = 120.0;
const BOOS_MATTER_CELLS: f32 = 3.0;
/// For each step, while the cell underfoot is going to burn.
const FLEEING_STEP: i32 = 25;
const SAME_GOAL: i32 = 12;
const WHIM: u32 = 10;
const WHIM_LASTS_TICKS: u32 = 150;
/// Nothing further away is worth the walk, once there is somewhere safe to go.
const FURTHEST_STEPS: i32 = 14;
/// A rival this many steps away is worth a bomb, and a hunter comes no nearer.
const NEAR_STEPS: u32 = 2;

impl View<'_> {
    pub fn luck(&self, about: IVec2, when: u32) -> u32 {
        let about = (about.y * SIDE + about.x) as u32;
        scramble(self.salt ^ about ^ when.wrapping_mul(1024))
    }

    pub fn chance(&self, share: f32, about: IVec2, when: u32) -> bool {
        ((self.luck(about, when) >> 16) as f32) < share * 65_536.0
    }

    fn rivals(&self) -> impl Iterator<Item = &Player> {
        let others = self.round.standing().filter(|&(seat, _)| seat != self.seat);
        others.map(|(_, player)| player)
    }

    /// The best place to be. With no refuge in reach, the one that burns last.
    pub fn choose_goal(
        &self,
        danger: &Danger,
        last_goal: IVec2,
        may_dig_at: impl Fn(IVec2) -> bool,
    ) -> Stop {
        let here = self.me.body.cell();
        let prey = self.rivals().map(|rival| rival.body.cell());
        // Ties go by lot, or the first seats would be hunted most.
        let prey = prey.min_by_key(|&cell| (cell.manhattan_distance(here), self.luck(cell, 0)));
        let prey = prey.filter(|_| self.round.bombs_in_hand(self.seat) > 0);
        let is_fleeing = danger.at(here).until > self.me.safe_ticks;
        let mut best = (false, i32::MIN, Stop::default());
        for stop in Routes::new(self, danger, self.me) {
            if best.0 && stop.steps > FURTHEST_STEPS {
                break;
            }
            let worth = match stop.is_refuge {
                true => {
                    self.appeal(stop, prey, danger, may_dig_at(stop.cell))
                        - self.dread(stop.cell)
                        - i32::from(is_fleeing) * FLEEING_STEP * stop.steps
                        + i32::from(stop.cell == last_goal) * SAME_GOAL
                }
                false => i32::from(danger.at(stop.cell).from) - stop.steps,
            };
            if (stop.is_refuge, worth) > (best.0, best.1) {
                best = (stop.is_refuge, worth, stop);
            }
        }
        best.2
    }

    fn appeal(&self, stop: Stop, prey: Option<IVec2>, danger: &Danger, may_dig: bool) -> i32 {
        let prize = match self.round.cellar[stop.cell] {
            Tile::Gift(_) => GIFT,
            _ if may_dig => self.digging_worth(stop.cell, danger),
            _ => 0,
        };
        let seconds = (self.round.ticks / TICKS_PER_SECOND) as i32;
        let hunting = prey.map_or(i32::MIN, |prey| {
            let apart = prey.manhattan_distance(stop.cell).abs_diff(NEAR_STEPS) as i32;
            (HUNTING[0] + seconds).min(HUNTING[1])
                - EACH_CELL_FROM_PREY * apart
                - HUNTING_STEP * stop.steps
        });
        let whim = self.luck(stop.cell, self.round.ticks / WHIM_LASTS_TICKS) % WHIM;
        let collecting = match (prize, prey) {
            (0, Some(_)) => i32::MIN,
            _ => prize - STEP * stop.steps,
        };
        collecting.max(hunting) + whim as i32
    }

    fn dread(&self, cell: IVec2) -> i32 {
        let boos = &self.round.boos;
        if !boos.are_awake(self.round.ticks, &self.rules.boos) {
            return 0;
        }
        let room = boos.nearest(centre_px(cell)).1 / TILE_PX;
        (EACH_CELL_TO_BOOS * (BOOS_MATTER_CELLS - room).clamp(0.0, SIDE as f32)) as i32
    }

    /// It knows what a crate holds only while a flashlight shows that to everyone.
    pub fn digging_worth(&self, cell: IVec2, danger: &Danger) -> i32 {
        let bomb = self.round.new_bomb(self.seat, cell, self.rules);
        let struck = bomb.cross(&self.round.cellar).stops(bomb.range);
        let worth = struck.map(|cell| match self.round.cellar[cell] {
            Tile::Crate { holds, shown_ticks } if !danger.is_claimed(cell) => {
                EACH_CRATE + SEEN_GIFT * i32::from(shown_ticks > 0 && holds.is_some())
            }
            _ => 0,
        });
        match worth.sum() {
            0 => 0,
            crates => DIGGING + crates,
        }
    }

    /// The rivals whom a bomb here could trouble.
    pub fn targets(&self, bomb: Bomb) -> impl Iterator<Item = &Player> {
        let cross = bomb.cross(&self.round.cellar);
        let burns_until = bomb.fuse_ticks + timer(self.rules.bombs.flame_s);
        self.rivals().filter(move |rival| {
            let cell = rival.body.cell();
            let is_near = cross.covers(cell) || cell.manhattan_distance(bomb.cell) <= NEAR_STEPS;
            is_near && rival.safe_ticks < burns_until / 2
        })
    }

    pub fn would_burn_a_gift(&self, bomb: Bomb) -> bool {
        let mut cells = bomb.cross(&self.round.cellar).cells();
        cells.any(|cell| matches!(self.round.cellar[cell], Tile::Gift(_)))
    }

    pub fn can_escape(&self, player: &Player, danger: &Danger, most_steps: i32) -> bool {
        let is_safe = |stop: Stop| {
            let room_px = || self.round.boos.nearest(centre_px(stop.cell)).1;
            stop.is_refuge && (!self.round.boos.have_come() || room_px() > TILE_PX / 2.0)
        };
        Routes::new(self, danger, player)
            .take_while(|stop| stop.steps <= most_steps)
            .any(is_safe)
    }
}
