//! The head-up display: battery, lives, coins, score and clock, and what signs and banners say.

use glam::{Vec2, vec2};

use super::{
    boss::Boss,
    game::Rooftops,
    scene::BOOKS,
    things::What,
    world::{HURRY_TICKS, Phase, World},
};
use crate::scene::{
    Align, Frame, Overlay, Rect, Scene, Size, TorchView, blink, grouped_digits, palette,
};

const TITLE_TICKS: u32 = 170;
const LINE_PX: f32 = 22.0;

pub fn draw(game: &Rooftops, scene: &mut Scene) {
    let (world, overlay) = (&game.world, &mut scene.overlay);
    let bounds = overlay.bounds;
    let is_narrow = bounds.size().x < 800.0;
    let battery = world.rules.torch.battery();
    let torch = TorchView::new(&world.mario.torch, &battery, game.ticks);
    let width = if is_narrow { 80.0 } else { 130.0 };
    torch.draw_gauge(bounds.min + vec2(14.0, 10.0), width, overlay);
    draw_inventory(world, bounds.min + vec2(26.0, 56.0), overlay);

    let clock = match is_narrow {
        true => vec2(bounds.max.x - 60.0, bounds.min.y + 80.0),
        false => vec2(bounds.centre().x, bounds.min.y + 24.0),
    };
    let seconds = world.seconds_left();
    let is_late = world.phase == Phase::Running && world.ticks_left <= HURRY_TICKS;
    let colour = if is_late && blink(game.ticks) {
        palette::ACCENT
    } else {
        palette::TEXT
    };
    overlay.heading(
        &format!("{}:{:02}", seconds / 60, seconds % 60),
        clock,
        colour,
    );
    overlay.centred(
        &grouped_digits(world.inventory.score),
        clock + Vec2::Y * 26.0,
        palette::ACCENT,
    );

    let middle = vec2(
        bounds.centre().x,
        bounds.min.y + if is_narrow { 150.0 } else { 100.0 },
    );
    if let Some(boss) = world.boss.as_ref().filter(|boss| boss.is_fighting()) {
        draw_boss_health(boss, world.rules.boss.stomps, middle, overlay);
    } else if let Some((small, large, opacity)) = banner(game) {
        let first = overlay.sprites.len();
        let size = if overlay.width(&large, Size::Large) < bounds.size().x {
            Size::Large
        } else {
            Size::Small
        };
        overlay.centred(&small, middle, palette::TEXT);
        let below = middle + Vec2::Y * 32.0;
        overlay.text(&large, below, Align::Centre, size, palette::ACCENT);
        overlay.fade(first, opacity);
    } else if let Some(words) = sign_at_hand(world) {
        draw_sign(words, middle, overlay);
    }
}

fn draw_inventory(world: &World, mut at: Vec2, overlay: &mut Overlay) {
    let mut show = |frame: Frame, count: u32| {
        let count = count.to_string();
        overlay.icon(frame, at, palette::WHITE);
        overlay.label(&count, at + Vec2::X * 17.0, Align::Left, palette::TEXT);
        at.x += 48.0 + overlay.width(&count, Size::Small);
    };
    show(BOOKS.icons.nth(0), world.inventory.lives);
    show(BOOKS.icons.nth(1), world.inventory.coins);
    if world.inventory.moonstones > 0 {
        show(BOOKS.icons.nth(2), world.inventory.moonstones);
    }
}

/// A small line, a large one, and their opacity.
fn banner(game: &Rooftops) -> Option<(String, String, f32)> {
    let world = &game.world;
    let title = || world.course.level.short_title(36);
    match world.phase {
        Phase::Finishing => {
            let each = world.rules.points.per_second_left;
            Some((
                format!("{each} points for each second left"),
                world.course.cheer().to_owned(),
                1.0,
            ))
        }
        Phase::Dying if world.ticks_left == 0 => {
            Some((String::new(), "Time is up".to_owned(), 1.0))
        }
        Phase::Running if world.clock < TITLE_TICKS && world.checkpoint == world.course.start => {
            let number = game
                .first_level
                .map(|first| format!("Level {}", first + game.cleared + 1));
            let opacity = ((TITLE_TICKS - world.clock) as f32 / 30.0).min(1.0);
            Some((number.unwrap_or_default(), title(), opacity))
                .filter(|_| sign_at_hand(world).is_none())
        }
        _ => None,
    }
}

fn sign_at_hand(world: &World) -> Option<&str> {
    let mut touched = world.course.things_in(world.mario.body.bounds());
    let words = touched.find_map(|(_, thing)| match &thing.what {
        What::Sign(words) => Some(words.as_str()),
        _ => None,
    });
    words.filter(|_| world.phase == Phase::Running)
}

fn draw_sign(words: &str, top: Vec2, overlay: &mut Overlay) {
    let lines = overlay.wrap(words, (overlay.bounds.size().x - 80.0).min(560.0));
    let width = overlay.widest(&lines);
    let size = vec2(width + 48.0, lines.len() as f32 * LINE_PX + 30.0);
    overlay.panel(Rect::new((top - vec2(size.x / 2.0, 12.0)).round(), size));
    for (index, line) in lines.iter().enumerate() {
        overlay.centred(
            line,
            top + Vec2::Y * (14.0 + index as f32 * LINE_PX),
            palette::TEXT,
        );
    }
}

fn draw_boss_health(boss: &Boss, stomps: u32, at: Vec2, overlay: &mut Overlay) {
    overlay.centred("Old Grimstone", at, palette::TEXT);
    let bar = Rect::around(at + Vec2::Y * 22.0, vec2(240.0, 14.0));
    overlay.fill(bar.shrunk(-2.0), palette::INK);
    let piece = bar.size() / vec2(stomps as f32, 1.0);
    for index in 0..stomps {
        let colour = if index < boss.stomps_left {
            palette::SPIRIT
        } else {
            palette::faded(palette::DIM, 0.3)
        };
        overlay.fill(
            Rect::new(bar.min + Vec2::X * piece.x * index as f32, piece).shrunk(2.0),
            colour,
        );
    }
}
