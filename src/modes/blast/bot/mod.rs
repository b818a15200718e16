//! The bot. It flees flames, collects, digs and hunts, in that order, and goes by what the screen
//! shows. It thinks only now and then, and in between it walks on.

mod routes;
mod wants;

use glam::IVec2;

use super::{
    bomb::Bomb,
    cellar::{Grid, TILE_PX, Tile},
    danger::Danger,
    game::{Blast, Phase},
    player::Player,
    round::Round,
    rules::{Rules, timer},
};
use crate::{
    modes::Mind,
    sim::{Buttons, Command, scramble, ticks},
};

/// A bomb that it has overlooked catches its eye with this much fuse left.
const LAST_MOMENT_TICKS: u16 = 14;
/// Near a rival, who may cut it off, it drops a bomb only with shelter this close.
const GETAWAY_STEPS: i32 = 3;
/// A bot that dawdles does so for this long at a time.
const DAWDLE_TICKS: u32 = 24;
/// It tries again, this often, the places where it found no way to dig and get clear.
const FORGETS_EVERY_TICKS: u32 = 300;
/// It looks into crates this many cells ahead, for this long, while it has this much battery.
const PEEK_CELLS: i32 = 3;
const PEEK_TICKS: u32 = 25;
const PEEK_BATTERY: f32 = 0.7;
/// It turns its light on boos that are this near.
const FEND_OFF_PX: f32 = 4.0 * TILE_PX;

/// A round as one bot sees it.
pub struct View<'a> {
    pub round: &'a Round,
    pub rules: &'a Rules,
    pub seat: usize,
    /// As it will be when its next command takes effect, which is this much later.
    pub me: &'a Player,
    pub late_ticks: i32,
    /// Differs between bots, rounds and matches.
    pub salt: u32,
}

#[derive(Clone, Default)]
struct Memory {
    /// The match's tick and the cell at which it was made.
    made_at: (u32, IVec2),
    goal: IVec2,
    step: IVec2,
    shines_until: u32,
    /// The match's tick before which it puts no other bomb down.
    rests_until: u32,
    unsafe_to_dig: Grid<bool>,
}

pub fn decide(game: &Blast, seat: usize, mind: &mut Mind) -> Command {
    let (round, rules, now) = (&game.round, &*game.rules, game.contest.ticks);
    if game.contest.phase != Phase::Playing || !round.players[seat].is_standing() {
        return Command::default();
    }
    let (me, pending) = foresee(game, seat, &mind.committed);
    let view = View {
        round,
        rules,
        seat,
        me: &me,
        late_ticks: mind.committed.len() as i32,
        salt: [game.contest.rounds_finished, seat as u32]
            .into_iter()
            .fold(game.contest.seed as u32, |salt, part| {
                scramble(scramble(salt) ^ part)
            }),
    };
    let uses_light = mind.uses_light;
    let memory: &mut Memory = mind.memory();
    let (made_at, made_in) = memory.made_at;
    let is_stale = now.abs_diff(made_at) >= ticks(rules.bots.thinks_every_s);
    let mut drops = false;
    if is_stale || made_in != me.body.cell() {
        if now / FORGETS_EVERY_TICKS != made_at / FORGETS_EVERY_TICKS {
            memory.unsafe_to_dig = Grid::filled(false);
        }
        memory.made_at = (now, me.body.cell());
        drops = think(&view, memory, pending);
        if drops {
            memory.rests_until = now + ticks(rules.bots.bombs_at_most_every_s);
        }
        if wants_to_peek(&view) {
            memory.shines_until = now + PEEK_TICKS;
        }
    }

    let boos_at = boos_to_fend_off(&view).filter(|_| uses_light && memory.step == IVec2::ZERO);
    let way = match (memory.step, boos_at) {
        (_, Some(way)) if way != me.body.facing && me.body.offset().dot(way) <= 0 => way,
        (IVec2::ZERO, _) => way_to_the_middle(&view),
        (step, _) => step,
    };
    let shines = uses_light && (now < memory.shines_until || boos_at == Some(me.body.facing));
    let buttons = Buttons::NONE
        .with(Buttons::ACTION, drops)
        .with(Buttons::LIGHT, shines);
    Command::keys([way.x as i8, way.y as i8], buttons)
}

/// Where the commands that it has already given will leave it, and the bomb that they put down.
fn foresee(game: &Blast, seat: usize, committed: &[Command]) -> (Player, Option<Bomb>) {
    let (mut me, mut pending) = (game.round.players[seat], None);
    for &command in committed {
        me.held_action = command.buttons.has(Buttons::ACTION);
        if me.held_action {
            pending = Some(game.round.new_bomb(seat, me.body.cell(), &game.rules));
        }
        let gait = me.gait(&game.rules);
        me.body.walk(command, gait, |cell| game.round.is_open(cell));
    }
    (me, pending)
}

/// Chooses where to go, and says whether to put a bomb down first.
fn think(view: &View, memory: &mut Memory, pending: Option<Bomb>) -> bool {
    let View {
        round, rules, me, ..
    } = *view;
    let here = me.body.cell();
    let known = round.bombs.iter().copied();
    let known = known.filter(|bomb| has_noticed(view, bomb)).chain(pending);
    let danger = Danger::new(round, rules, known.clone());
    let mut goal = view.choose_goal(&danger, memory.goal, |cell| !memory.unsafe_to_dig[cell]);

    let bomb = round.new_bomb(view.seat, here, rules);
    let has_bomb = round.bombs_in_hand(view.seat) > 0 && pending.is_none();
    let is_ready = !me.held_action && memory.made_at.0 >= memory.rests_until;
    let can_drop = has_bomb && is_ready && round.is_open(here);
    let digs = goal.cell == here && view.digging_worth(here, &danger) > 0;
    let mut drops = false;
    if can_drop && (digs || view.targets(bomb).next().is_some()) {
        let after = Danger::new(round, rules, known.chain([bomb]));
        let is_clear = danger.at(here).until <= me.safe_ticks;
        let is_bold = is_clear && view.chance(rules.bots.boldness, here, round.ticks);
        let mut targets = view.targets(bomb);
        let attacks = targets.any(|rival| is_bold || !view.can_escape(rival, &after, i32::MAX));
        drops = (attacks || (digs && !view.would_burn_a_gift(bomb)))
            && view.can_escape(me, &after, if attacks { GETAWAY_STEPS } else { i32::MAX });
        if drops {
            goal = view.choose_goal(&after, here, |_| true);
        } else if digs {
            memory.unsafe_to_dig[here] = true;
        }
    }
    let is_calm = !drops && danger.at(here).until == 0 && !round.boos.have_come();
    let dawdles = is_calm
        && view.chance(
            rules.bots.dawdles_share,
            IVec2::ZERO,
            round.ticks / DAWDLE_TICKS,
        );
    memory.goal = goal.cell;
    memory.step = if dawdles {
        IVec2::ZERO
    } else {
        goal.first_step
    };
    drops
}

/// It takes a moment to see a rival's bomb, and some it sees only when they are about to go off.
fn has_noticed(view: &View, bomb: &Bomb) -> bool {
    let (rules, bots) = (view.rules, &view.rules.bots);
    let age = timer(rules.bombs.fuse_s).saturating_sub(bomb.fuse_ticks);
    let goes_off_at = view.round.ticks + u32::from(bomb.fuse_ticks);
    usize::from(bomb.owner) == view.seat
        || bomb.fuse_ticks <= LAST_MOMENT_TICKS
        || (age >= timer(bots.notices_after_s)
            && !view.chance(bots.overlooks_share, bomb.cell, goes_off_at))
}

/// Zero once it is within two steps of its cell's middle, which leaves it room to turn round.
fn way_to_the_middle(view: &View) -> IVec2 {
    let offset = view.me.body.offset();
    match offset.abs().max_element() > 2 * view.me.gait(view.rules).speed {
        true => -offset.signum(),
        false => IVec2::ZERO,
    }
}

fn wants_to_peek(view: &View) -> bool {
    let Player { body, torch, .. } = view.me;
    let ahead = (1..=PEEK_CELLS).map(|steps| body.cell() + body.facing * steps);
    let mut tiles = ahead.map(|cell| view.round.cellar[cell]);
    let first_block = tiles.find(|tile| tile.is_solid());
    torch.battery.level() > PEEK_BATTERY
        && matches!(first_block, Some(Tile::Crate { shown_ticks: 0, .. }))
}

/// The way to face to light the nearest boos, if they are near and it has light to give.
fn boos_to_fend_off(view: &View) -> Option<IVec2> {
    let (boos, me) = (&view.round.boos, view.me);
    if !boos.have_come() || me.torch.battery.is_flat() {
        return None;
    }
    let (way, distance_px) = boos.nearest(me.body.pos());
    (0.0..FEND_OFF_PX).contains(&distance_px).then_some(-way)
}
