//! The chain's count at the beam, and what became of the last one.

use glam::{Vec2, vec2};

use crate::{
    modes::survival::game::{LOW_BATTERY, Survival},
    scene::{Overlay, Rect, Scene, Size, blink, grouped_digits, palette},
    sim::ticks,
};

/// The count says how to bank until the player has done so this many times.
const BURSTS_TO_LEARN: u32 = 3;
const NEWS_TICKS: u32 = 60;
const FORFEIT_NEWS_TICKS: u32 = 90;
/// How far out from Mario the count is.
const ALONG_THE_BEAM_PX: f32 = 135.0;

pub fn draw(game: &Survival, scene: &mut Scene) {
    let Some((chain, rules)) = game.chain.as_ref().zip(game.rules.chains()) else {
        return;
    };
    let (on_overlay, colour) = (scene.on_overlay(), scene.looks.torch().ring);
    let (body, overlay) = (&game.mario.body, &mut scene.overlay);
    let age_of = |at: u32, lasts: u32| {
        let age = (game.ticks + scene.moment.overtime - at) as f32 / lasts as f32;
        (age < 1.0).then_some(age)
    };
    let opacity = |age: f32| (3.0 - 3.0 * age).min(1.0);

    if let Some(burst) = chain.burst.filter(|burst| burst.banished > 0)
        && let Some(age) = age_of(burst.began_at, NEWS_TICKS)
    {
        let above = burst.centre - Vec2::Y * (48.0 + 30.0 * age);
        let text = format!("+{}", grouped_digits(burst.banished.into()));
        let at = kept_in(overlay, on_overlay(above), Vec2::splat(60.0));
        overlay.heading(&text, at, palette::faded(palette::TEXT, opacity(age)));
    }
    if chain.length >= 2 && !game.caught {
        let can_bank = chain.length >= rules.shortest;
        let is_urgent = game.mario.torch.battery.level() < LOW_BATTERY;
        let advice = match () {
            _ if !can_bank => "",
            _ if is_urgent => "Let go!",
            _ if chain.bursts < BURSTS_TO_LEARN => "Let go to burst",
            _ => "",
        };
        let colour = match () {
            _ if is_urgent && !scene.moment.calm && blink(game.ticks) => palette::TEXT,
            _ if can_bank => colour,
            _ => palette::DIM,
        };
        let pos = body.pos + body.lag(scene.moment.blend) + body.facing * ALONG_THE_BEAM_PX;
        let count = draw_count(chain.length, advice, on_overlay(pos), colour, overlay);
        let left = 1.0 - (game.ticks - chain.grew_at) as f32 / ticks(rules.gap_s) as f32;
        let fuse = Rect::around(count.centre() + Vec2::Y * 17.0, vec2(count.size().x, 3.0));
        overlay.fill(fuse.left_part(left), colour);
    } else if let Some(loss) = chain.loss {
        let (why, lasts) = match loss.is_forfeit {
            true => ("Lost: battery empty", FORFEIT_NEWS_TICKS),
            false => ("Lost: let go sooner", NEWS_TICKS),
        };
        let Some(age) = age_of(loss.at, lasts) else {
            return;
        };
        let pos = loss.pos + loss.facing * ALONG_THE_BEAM_PX + Vec2::Y * 24.0 * age * age;
        let first = overlay.sprites.len();
        let count = draw_count(loss.length, why, on_overlay(pos), palette::DIM, overlay);
        overlay.fill(
            Rect::around(count.centre(), vec2(count.size().x + 8.0, 3.0)),
            palette::TEXT,
        );
        overlay.fade(first, opacity(age));
    }
}

/// A count over a line of small text, on a plate that shows against the beam. Says where it is.
fn draw_count(
    length: u32,
    line: &str,
    at: Vec2,
    colour: palette::Colour,
    overlay: &mut Overlay,
) -> Rect {
    let text = format!("x{}", grouped_digits(length.into()));
    let size = vec2(overlay.width(&text, Size::Large), 30.0);
    let line_px = overlay.width(line, Size::Small);
    let at = kept_in(overlay, at, vec2(size.x.max(line_px) + 16.0, 96.0));
    let plate = palette::faded(palette::INK, 0.6);
    overlay.fill(
        Rect::around(at + Vec2::Y * 2.0, size + vec2(12.0, 8.0)),
        plate,
    );
    overlay.heading(&text, at, colour);
    if !line.is_empty() {
        let below = at + Vec2::Y * 32.0;
        overlay.fill(Rect::around(below, vec2(line_px + 12.0, 22.0)), plate);
        overlay.centred(line, below, palette::TEXT);
    }
    Rect::around(at, size)
}

/// The nearest centre to `at` that keeps something of this size on the screen.
fn kept_in(overlay: &Overlay, at: Vec2, size: Vec2) -> Vec2 {
    let Rect { min, max } = overlay.bounds;
    at.max(min + size / 2.0).min(max - size / 2.0).round()
}
