//! The part of a hole that is words and numbers: its par, its end, its lines and its lessons.

use anyhow::{Context, Result, anyhow, bail};
use glam::Vec2;

use crate::{
    modes::putt::rules::RoundRules,
    sim::{Level, Object, Properties},
};

const MOST_PAR: u32 = 12;
const MOST_CHARACTERS: usize = 160;
const MOST_TITLE_CHARACTERS: usize = 24;

#[derive(Clone, Debug, Default)]
pub struct Script {
    pub title: String,
    /// Its number on the scorecard.
    pub number: Option<u32>,
    pub par: Option<u32>,
    pub ending: Ending,
    /// The ghost's lines: on the tee, after each stroke in turn, and after each sweet in turn.
    pub greeting: Option<String>,
    pub remarks: Vec<String>,
    pub thanks: Vec<String>,
    pub lessons: Vec<Lesson>,
    pub marks_rest: bool,
    /// The sun comes up as the hole nears its end.
    pub has_dawn: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Sweets(u32),
    Strokes(u32),
}

impl Ending {
    /// The share of the way that each sweet or stroke is.
    pub fn step(self) -> f32 {
        let (Self::Sweets(count) | Self::Strokes(count)) = self;
        1.0 / count as f32
    }
}

impl Default for Ending {
    fn default() -> Self {
        Self::Sweets(1)
    }
}

#[derive(Clone, Debug)]
pub struct Lesson {
    pub text: String,
    pub until: Goal,
    /// The centre and radius of a ring that is drawn on the course.
    pub ring: Option<(Vec2, f32)>,
}

/// What ends a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The putter points at the ring.
    Aim,
    /// The meter runs, or a drag has begun.
    Power,
    Stroke,
    Sweet,
}

impl Script {
    pub fn most_strokes(&self, rules: &RoundRules) -> Option<u32> {
        self.par.map(|par| par + rules.strokes_over_par)
    }

    pub fn read(level: &Level) -> Result<Self> {
        let properties = &level.properties;
        let mut lessons = Vec::new();
        for object in level.objects_of("lesson") {
            lessons.push(Lesson::read(object).map_err(|what| object.problem(what))?);
        }
        lessons.sort_by_key(|&(step, _)| step);
        let script = Self {
            title: level.short_title(MOST_TITLE_CHARACTERS),
            number: count(properties, "number", 99)?,
            par: count(properties, "par", MOST_PAR)?,
            ending: properties
                .text("ends_after")
                .map_or(Ok(Ending::default()), ending)?,
            greeting: Some(lines(properties, "greeting")?.join(" ")).filter(|all| !all.is_empty()),
            remarks: lines(properties, "remarks")?,
            thanks: lines(properties, "thanks")?,
            lessons: lessons.into_iter().map(|(_, lesson)| lesson).collect(),
            marks_rest: properties.is_on("marks_rest"),
            has_dawn: properties.is_on("dawn"),
        };
        match (script.par, script.ending) {
            (Some(par), Ending::Sweets(sweets)) if sweets > par => bail!(
                "{sweets} sweets cannot be putted in a par of {par}; raise the property `par`"
            ),
            (Some(_), Ending::Strokes(_)) => {
                bail!("a hole that ends after some strokes has no par; remove `par`")
            }
            _ => Ok(script),
        }
    }
}

impl Lesson {
    fn read(object: &Object) -> Result<(u32, Self)> {
        const GOALS: [(&str, Goal); 4] = [
            ("stroke", Goal::Stroke),
            ("aim", Goal::Aim),
            ("power", Goal::Power),
            ("sweet", Goal::Sweet),
        ];
        let radius = object.size.min_element() / 2.0;
        let lesson = Self {
            text: lines(&object.properties, "text")?.join(" "),
            until: choice(&object.properties, "until", &GOALS)?,
            ring: (radius > 0.0).then_some((object.centre, radius)),
        };
        if lesson.text.is_empty() {
            bail!("a lesson needs the property `text`");
        }
        if lesson.until == Goal::Aim && lesson.ring.is_none() {
            bail!("draw this lesson as an ellipse, for the player to aim at");
        }
        let step = count(&object.properties, "step", 99)?;
        Ok((step.unwrap_or(0), lesson))
    }
}

/// The first of `options` if the property is missing.
pub fn choice<Choice: Copy>(
    properties: &Properties,
    name: &str,
    options: &[(&str, Choice)],
) -> Result<Choice> {
    let wanted = properties.text(name).unwrap_or(options[0].0).trim();
    let found = options
        .iter()
        .find(|(word, _)| word.eq_ignore_ascii_case(wanted));
    found.map(|&(_, choice)| choice).with_context(|| {
        let words: Vec<&str> = options.iter().map(|&(word, _)| word).collect();
        format!("the property `{name}` must be one of: {}", words.join(", "))
    })
}

/// A whole number, of which 0 means none.
fn count(properties: &Properties, name: &str, most: u32) -> Result<Option<u32>> {
    match properties.number(name, 0.0, most as f32)? {
        Some(number) if number.fract() != 0.0 => {
            bail!("the property `{name}` is {number}, but must be a whole number")
        }
        number => Ok(number
            .map(|number| number as u32)
            .filter(|&number| number > 0)),
    }
}

fn lines(properties: &Properties, name: &str) -> Result<Vec<String>> {
    let text = properties.text(name).unwrap_or_default();
    let is_list = matches!(name, "remarks" | "thanks");
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let lengths = lines().map(|line| line.chars().count());
    let longest = if is_list {
        lengths.max().unwrap_or(0)
    } else {
        lengths.sum()
    };
    match longest <= MOST_CHARACTERS {
        true => Ok(lines().map(str::to_owned).collect()),
        false => Err(anyhow!(
            "the property `{name}` has a message of {longest} characters; the limit is \
             {MOST_CHARACTERS}"
        )),
    }
}

fn ending(text: &str) -> Result<Ending> {
    let text = text.trim().to_lowercase();
    let (number, noun) = text.split_once(char::is_whitespace).unwrap_or_default();
    match (number.parse(), noun.trim().trim_end_matches('s')) {
        (Ok(number @ 1..=MOST_PAR), "sweet") => Ok(Ending::Sweets(number)),
        (Ok(number @ 1..=MOST_PAR), "stroke") => Ok(Ending::Strokes(number)),
        _ => bail!(
            "the property `ends_after` must be like `1 sweet` or `5 strokes`, from 1 to {MOST_PAR}"
        ),
    }
}
