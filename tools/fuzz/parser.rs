//! Fuzzes the parser that `BOO_PARSER` names, starting from its samples.
#![no_main]

use std::{fs, sync::LazyLock};

use boo::bench::parsers::{PARSERS, Parser};

static PARSER: LazyLock<Parser> = LazyLock::new(|| {
    let name = std::env::var("BOO_PARSER").unwrap_or_default();
    let parser = PARSERS.into_iter().find(|parser| parser.name == name);
    parser.expect("BOO_PARSER must be message, script, grid or replay")
});

fn add_samples_to_corpus() -> std::io::Result<()> {
    let corpus = format!("{}/corpus/{}", env!("CARGO_MANIFEST_DIR"), PARSER.name);
    let mut samples = (PARSER.samples)().into_iter().enumerate();
    samples.try_for_each(|(nth, sample)| fs::write(format!("{corpus}/sample-{nth}"), sample))
}

libfuzzer_sys::fuzz_target!(
    init: add_samples_to_corpus().expect("the corpus cannot be written"),
    |bytes: &[u8]| {
        (PARSER.takes)(bytes);
    }
);
