//! What the ghost says when a hole has no line of its own.

use serde::Serialize;

use crate::sim::{Random, ticks};

const SHOWN_FOR_S: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Topic {
    Peckish,
    Hungry,
    Starving,
    Ravenous,
    Greeting,
    NearMiss,
    Skipped,
    Splash,
    Fed,
    Ace,
    Unfed,
}

impl Topic {
    pub const BY_HUNGER: [Self; 4] = [Self::Peckish, Self::Hungry, Self::Starving, Self::Ravenous];
}

/// In the order of [`Topic`].
const LINES: [&[&str]; 11] = [
    &[
        "No hurry. I have all eternity.",
        "Ooh, is that one toffee?",
        "Lovely swing. Wrong place.",
        "I can smell it from here.",
        "Take your time. I did.",
        "A little nearer, dear.",
        "I do like a sweet that has travelled.",
        "Mind the daisies. I pushed those up.",
    ],
    &[
        "That was my stomach, not thunder.",
        "I last ate in 1804, you know.",
        "The mouth is the big round bit.",
        "Still here. Still hollow.",
        "You can see how empty I am.",
        "It's picking up fluff!",
        "Was that a practice swing?",
        "I have known faster funerals.",
    ],
    &[
        "I am wasting away. Again.",
        "Your scarf is starting to look tasty.",
        "Don't make me come over there.",
        "I have haunted people for less.",
        "My patience died before I did.",
        "There is a spare plot, just your size.",
        "Less strolling, more rolling!",
        "I could eat a hearse.",
    ],
    &[
        "FEED. ME. NOW.",
        "It's the sweet or the watchman!",
        "I CAN TASTE YOUR HAT ALREADY!",
        "Miss, and I move into your attic!",
        "THE HUNGER! THE HUNGER!",
        "Any last words?",
        "I AM ALL TEETH!",
        "You will wake the living at this rate!",
    ],
    &[
        "Another sweet? For me?",
        "Straight in, please. Aaah!",
        "A fresh sweet and a fresh start.",
        "Let's see what you can do.",
        "Table for one, please.",
    ],
    &[
        "So near that I can read the wrapper!",
        "If only I had a longer tongue.",
        "Oh, that is just cruel.",
        "One more roll! One!",
        "It tickled my chin!",
    ],
    &[
        "Too fast! I like to chew.",
        "It went straight through me!",
        "Gently! These are my last teeth.",
        "Was that a sweet or a comet?",
        "Slower! I barely got a lick.",
    ],
    &[
        "I did not order soup.",
        "The frogs thank you. I don't.",
        "Sweets sink. Now we both know.",
        "A watery grave. How original.",
        "That costs a stroke, and it's soggy.",
    ],
    &[
        "Mmm! To die for.",
        "Liquorice! My favourite.",
        "That hit the spot. And fell through it.",
        "Now I can rest in peace. Briefly.",
        "Scrumptious. Is there another?",
        "I feel almost alive!",
    ],
    &[
        "In one! Still warm from your pocket!",
        "I hardly had time to drool!",
        "Carve that on my headstone!",
        "Express delivery!",
    ],
    &[
        "TOO LATE! I'LL HAVE YOU INSTEAD!",
        "THE KITCHEN IS CLOSED!",
        "STARVED! TWICE IN ONE AFTERLIFE!",
        "BOOOOOO! AND I MEAN THAT!",
    ],
];

/// It goes through each topic's lines in turn, so none comes again before all the others have.
#[derive(Clone, Debug, Serialize)]
pub struct Voice {
    next: [u8; LINES.len()],
    pub line: String,
    pub ticks_left: u32,
}

impl Voice {
    pub fn new(seed: u64) -> Self {
        let mut random = Random::new(seed);
        Self {
            next: LINES.map(|lines| random.below(lines.len() as u32) as u8),
            line: String::new(),
            ticks_left: 0,
        }
    }

    /// `scripted` is the hole's own line, which comes first.
    pub fn say(&mut self, topic: Topic, scripted: Option<&String>) {
        let (lines, next) = (LINES[topic as usize], &mut self.next[topic as usize]);
        self.line.clear();
        self.line
            .push_str(scripted.map_or(lines[usize::from(*next)], String::as_str));
        *next = (*next + u8::from(scripted.is_none())) % lines.len() as u8;
        self.ticks_left = ticks(SHOWN_FOR_S);
    }
}
