//! What the player wants of the window's graphics, and the adapters that there are to choose from.

use super::notices::Notices;
use crate::{
    files::Settings,
    render::{Gpu, adapters::is_named},
};

#[derive(Clone, Debug, PartialEq)]
pub struct GraphicsWishes {
    /// Part of its name, or `None` for the best.
    pub adapter: Option<String>,
    /// Frames a second, or 0 to go by the display.
    pub frame_limit: u32,
}

impl GraphicsWishes {
    pub fn of(settings: &Settings) -> Self {
        let adapter = settings.picture.adapter.trim();
        Self {
            adapter: (!adapter.is_empty()).then(|| adapter.to_owned()),
            frame_limit: settings.picture.frame_limit,
        }
    }
}

#[derive(Default)]
pub struct Adapters {
    pub all: Vec<String>,
    pub in_use: String,
    /// Why it is not the one that was wanted, as last told.
    told: Option<String>,
}

impl Adapters {
    pub fn note(&mut self, gpu: &Gpu, notices: &mut Notices) {
        (self.all, self.in_use) = (gpu.listed.clone(), gpu.summary.to_string());
        if let Some(old) = std::mem::replace(&mut self.told, gpu.stand_in_for.clone()) {
            notices.withdraw(&old);
        }
        self.told.iter().for_each(|why| notices.info(why.clone()));
    }

    /// Its place in `all`, if the settings name one that is there.
    pub fn chosen(&self, settings: &Settings) -> Option<usize> {
        let wanted = GraphicsWishes::of(settings).adapter?;
        self.all.iter().position(|name| is_named(name, &wanted))
    }
}

/// Without what is in brackets, and then without first words until it `fits`. The model and the
/// back end come last, and tell two adapters apart.
pub fn shortened(name: &str, fits: impl Fn(&str) -> bool) -> String {
    let mut depth = 0;
    let is_outside = |letter: &char| {
        depth += i32::from(*letter == '(');
        let is_outside = depth <= 0;
        depth -= i32::from(*letter == ')');
        is_outside
    };
    let plain: String = name.chars().filter(is_outside).collect();
    let plain = plain.replace(" ,", ",");
    let words: Vec<&str> = plain.split_whitespace().collect();
    let mut tails = (0..words.len()).map(|first| words[first..].join(" "));
    tails.find(|tail| fits(tail)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_keeps_its_model_and_back_end() {
        let short = |name| shortened(name, |text| text.len() <= 28);
        assert_eq!(short("llvmpipe (LLVM 15, 256 bits), gl"), "llvmpipe, gl");
        assert_eq!(
            short("Maker(R) Series(TM) RX 4070 Laptop GPU, vulkan"),
            "RX 4070 Laptop GPU, vulkan"
        );
    }
}
