//! What the mansion adds to the shared cues.

use super::evolutions::Evolution;
use crate::sim::{Cue, Look};

macro_rules! cues {
    ($($name:ident $sound:literal $look:ident)+) => {
        $(pub const $name: Cue = Cue::Own(concat!("mansion_", $sound), Look::$look);)+
        #[cfg(test)]
        pub const ALL: &[Cue] = &[$($name),+];
    };
}

cues! {
    WISP "wisp" Plain
    LEVEL_UP "level_up" Burst
    MOVE_CHOICE "move_choice" Plain
    CHOOSE "choose" Burst
    HURT "hurt" Blow
    HEAL "heal" Burst
    FALLEN "fallen" Blow
    REVIVED "revived" Burst
    CANDLE_LIT "candle_lit" Sparkle
    CANDLE_OUT "candle_out" Plain
    ROOM_SAFE "room_safe" Burst
    STROBE "strobe" Thud
    STROBE_READY "strobe_ready" Plain
    LANTERN "lantern" Sparkle
    GLINT "mirror_glint" Sparkle
    DASH_AIM "dash_aim" Plain
    DASH "dash" Plain
    SPLIT "split" Puff
    DRAIN "drain" Plain
    GHOST_BANISHED "ghost_banished" Puff
    HOUR "hour" Plain
    GIANT_ROAR "giant_roar" Lightning
    GIANT_SHOT "giant_shot" Plain
    GIANT_HURT "giant_hurt" Blow
    DAWN "dawn" Blow
    LAST_WAVE "last_wave" Lightning
    REROLL "reroll" Plain
    EVOLVED "evolved" Blow
    LOOKING_GLASS "looking_glass" Burst
    LIGHTHOUSE "lighthouse" Burst
    CHAIN_LIGHTNING "chain_lightning" Burst
    SHATTER "shatter" Burst
    CAROUSEL "carousel" Burst
    AFTERIMAGE "afterimage" Burst
    ARC "arc" Plain
    CRACK "crack" Plain
}

/// Its own flourish, over the fanfare that all of them have.
pub fn of_evolution(evolution: Evolution) -> Cue {
    match evolution {
        Evolution::LookingGlass => LOOKING_GLASS,
        Evolution::Lighthouse => LIGHTHOUSE,
        Evolution::ChainLightning => CHAIN_LIGHTNING,
        Evolution::Shatter => SHATTER,
        Evolution::Carousel => CAROUSEL,
        Evolution::Afterimage => AFTERIMAGE,
    }
}
