//! The shapes that a surge can take, and the order that they come in.

use arrayvec::ArrayVec;
use serde::Serialize;

use crate::{modes::survival::rules::ShapeRules, sim::Random};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Corners,
    Fireplace,
    Wall,
    Pincer,
    Ring,
    Downpour,
    Stampede,
    Spiral,
    Scythe,
}

/// Shapes of about one difficulty stand together in threes.
const TIER: usize = 3;

impl Shape {
    /// Easy ones first.
    pub const ALL: [Self; 9] = [
        Self::Corners,
        Self::Fireplace,
        Self::Wall,
        Self::Pincer,
        Self::Ring,
        Self::Downpour,
        Self::Stampede,
        Self::Spiral,
        Self::Scythe,
    ];

    /// Its name, and what to do about it.
    pub fn announcement(self) -> (&'static str, &'static str) {
        match self {
            Self::Corners => ("The Corners", "Herd them into one crowd"),
            Self::Fireplace => ("The Fireplace", "Shine up the stream"),
            Self::Wall => ("The Wall", "Find the gap"),
            Self::Pincer => ("The Pincer", "Step out of its jaws"),
            Self::Ring => ("The Ring", "Cut your way out"),
            Self::Downpour => ("The Downpour", "Hold your light overhead"),
            Self::Stampede => ("The Stampede", "Get out of its lane"),
            Self::Spiral => ("The Spiral", "Walk between its arms"),
            Self::Scythe => ("The Scythe", "Get to the hub"),
        }
    }

    /// Its boos keep coming for a time. Those of the others stand ready all at once.
    pub fn is_poured(self) -> bool {
        matches!(self, Self::Fireplace | Self::Downpour | Self::Stampede)
    }

    pub fn is_allowed(self, rules: &ShapeRules) -> bool {
        match self {
            Self::Corners => rules.corners,
            Self::Fireplace => rules.fireplace,
            Self::Wall => rules.wall,
            Self::Pincer => rules.pincer,
            Self::Ring => rules.ring,
            Self::Downpour => rules.downpour,
            Self::Stampede => rules.stampede,
            Self::Spiral => rules.spiral,
            Self::Scythe => rules.scythe,
        }
    }
}

/// The shapes to come. Each comes once before any comes again.
#[derive(Clone, Debug, Serialize)]
pub struct Deck {
    /// It has a generator of its own, so that the order is the seed's whatever the player does.
    random: Random,
    shapes: ArrayVec<Shape, { Shape::ALL.len() }>,
    drawn: usize,
}

impl Deck {
    /// `None` if the rules allow no shape.
    pub fn new(seed: u64, rules: &ShapeRules) -> Option<Self> {
        let (mut random, mut all) = (Random::new(!seed), Shape::ALL);
        (all.chunks_mut(TIER)).for_each(|tier| shuffle(tier, &mut random));
        let shapes: ArrayVec<_, _> = all.into_iter().filter(|it| it.is_allowed(rules)).collect();
        (!shapes.is_empty()).then_some(Self {
            random,
            shapes,
            drawn: 0,
        })
    }

    pub fn draw(&mut self) -> Shape {
        if self.drawn == self.shapes.len() {
            // The latest stays last, so that none comes twice running.
            shuffle(&mut self.shapes[..self.drawn - 1], &mut self.random);
            self.drawn = 0;
        }
        self.drawn += 1;
        self.shapes[self.drawn - 1]
    }
}

fn shuffle(shapes: &mut [Shape], random: &mut Random) {
    for last in (1..shapes.len()).rev() {
        shapes.swap(last, random.below(last as u32 + 1) as usize);
    }
}
