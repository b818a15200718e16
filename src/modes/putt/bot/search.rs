//! Chooses a stroke by trying many on copies of the green. A bot that knows it errs judges each
//! by how its near misses turn out too, and so takes the safe routes that a person would.

use glam::Vec2;

use super::{AIM_ERROR_DEGREES, POWER_ERROR, TIMING_ERROR_TICKS, route::Route};
use crate::{
    modes::putt::{
        hole::Hole,
        physics::{Fate, Green},
        rules::Rules,
    },
    sim::{Buttons, Command},
};

/// One for each standard deviation of a person's aim.
const ANGLES: usize = 120;
const POWERS: [f32; 10] = [0.07, 0.13, 0.2, 0.28, 0.37, 0.47, 0.58, 0.7, 0.84, 1.0];
/// How many moments in the cycle of the slowest gate are tried.
const MOMENTS: u32 = 4;
const SHORTLIST: usize = 10;
/// Offsets in standard deviations, and their weights: rough normal distributions.
const FIVE_ERRORS: [(f32, f32); 5] = [
    (-2.0, 0.0625),
    (-1.0, 0.25),
    (0.0, 0.375),
    (1.0, 0.25),
    (2.0, 0.0625),
];
const THREE_ERRORS: [(f32, f32); 3] = [(-1.4, 0.25), (0.0, 0.5), (1.4, 0.25)];

#[derive(Clone, Copy, Debug, Default)]
pub struct Stroke {
    pub degrees: f32,
    pub power: f32,
    /// Ticks after the earliest moment at which it could be struck.
    pub delay: u32,
}

impl Stroke {
    /// The drag that makes it.
    pub fn command(self) -> Command {
        let power = (self.power.clamp(0.01, 1.0) * f32::from(i8::MAX)).round();
        Command {
            movement: [power as i8, 0],
            aim: Command::stick(Vec2::from_angle(self.degrees.to_radians())),
            buttons: Buttons::FIRE,
        }
    }

    /// The errors are in standard deviations.
    pub fn off_by(self, aim: f32, power: f32, timing: f32) -> Self {
        Self {
            degrees: self.degrees + aim * AIM_ERROR_DEGREES,
            power: self.power * (1.0 + power * POWER_ERROR),
            delay: (self.delay).saturating_add_signed((timing * TIMING_ERROR_TICKS).round() as i32),
        }
    }
}

pub struct Search<'a> {
    pub hole: &'a Hole,
    pub rules: &'a Rules,
    pub route: &'a Route,
    /// As it will be at the earliest moment.
    pub green: Green,
    pub errs: bool,
    /// Only the mouth will do.
    pub is_last_stroke: bool,
}

impl Search<'_> {
    pub fn best(&self) -> Stroke {
        let cycle = self.hole.gates.iter().map(|gate| gate.period_ticks).max();
        let delays =
            (0..cycle.map_or(1, |_| MOMENTS)).map(|nth| nth * cycle.unwrap_or(0) / MOMENTS);
        // The margin leaves room to be early.
        let mut survey: Vec<_> = delays.flat_map(|delay| self.survey(delay + 8)).collect();
        survey.sort_by(|a, b| a.0.total_cmp(&b.0));
        let shortlist = survey.iter().take(SHORTLIST).map(|&(_, stroke)| stroke);
        let mut best = self.cheapest(shortlist);
        for size in [1.0, 0.5, 0.25] {
            let nudges = [
                (0.0, 0.0),
                (size, 0.0),
                (-size, 0.0),
                (0.0, size),
                (0.0, -size),
            ];
            best = self.cheapest(nudges.map(|(aim, power)| best.off_by(aim, power, 0.0)));
        }
        best
    }

    /// Every angle at every power, each with a rough cost. The errors of one are its neighbours.
    fn survey(&self, delay: u32) -> impl Iterator<Item = (f32, Stroke)> {
        let to_mouth = (self.hole.mouth - self.green.ball.pos)
            .to_angle()
            .to_degrees();
        let stroke = move |angle: usize, power: usize| Stroke {
            degrees: to_mouth + angle as f32 * 360.0 / ANGLES as f32,
            power: POWERS[power],
            delay,
        };
        let green = self.green_after(delay);
        let costs: [[f32; POWERS.len()]; ANGLES] = std::array::from_fn(|angle| {
            std::array::from_fn(|power| self.cost(green, stroke(angle, power)))
        });
        let caution = if self.errs { 1.0 } else { 0.1 };
        let grid = (0..ANGLES).flat_map(|angle| (0..POWERS.len()).map(move |power| (angle, power)));
        grid.map(move |(angle, power)| {
            let beside = |(offset, weight): (f32, f32)| {
                let row = costs[(angle as f32 + offset + ANGLES as f32) as usize % ANGLES];
                let [softer, harder] = [power.saturating_sub(1), (power + 1).min(POWERS.len() - 1)];
                weight * (0.7 * row[power] + 0.15 * (row[softer] + row[harder]))
            };
            let blurred: f32 = FIVE_ERRORS.into_iter().map(beside).sum();
            let cost = caution * blurred + (1.0 - caution) * costs[angle][power];
            (cost, stroke(angle, power))
        })
    }

    fn cheapest(&self, strokes: impl IntoIterator<Item = Stroke>) -> Stroke {
        let costed = strokes
            .into_iter()
            .map(|stroke| (self.expected_cost(stroke), stroke));
        costed
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .unwrap_or_default()
            .1
    }

    fn expected_cost(&self, stroke: Stroke) -> f32 {
        let green = self.green_after(stroke.delay);
        if !self.errs {
            return self.cost(green, stroke);
        }
        let mut expected = 0.0;
        for (aim, aim_weight) in FIVE_ERRORS {
            for (power, power_weight) in THREE_ERRORS {
                let cost = self.cost(green, stroke.off_by(aim, power, 0.0));
                expected += aim_weight * power_weight * cost;
            }
        }
        expected
    }

    fn green_after(&self, ticks: u32) -> Green {
        let mut green = self.green;
        (0..ticks).for_each(|_| green.wait(self.hole));
        green
    }

    /// A guess at the strokes that are left after this one.
    fn cost(&self, mut green: Green, stroke: Stroke) -> f32 {
        let (command, start) = (stroke.command(), green.ball.pos);
        let power = f32::from(command.movement[0]) / f32::from(i8::MAX);
        green.strike(
            command.aim_direction().unwrap_or(Vec2::X),
            power,
            self.rules,
        );
        let left = loop {
            match green.step(self.hole, self.rules, &mut |_, _| {}) {
                None => {}
                Some(Fate::Swallowed) => return 0.0,
                Some(Fate::Drowned) => break 1.0 + self.route.strokes_from(start, self.hole),
                Some(Fate::Rested) => break self.route.strokes_from(green.ball.pos, self.hole),
            }
        };
        if self.is_last_stroke {
            10.0 + left
        } else {
            left
        }
    }
}
