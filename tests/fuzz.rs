//! Seeded fuzzing of each parser. This is a file of its own because it counts memory for the
//! whole process. `scripts/soak` sets `BOO_FUZZ_ROUNDS` far higher.

use std::alloc::System;

use boo::bench::parsers::PARSERS;
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// As a length, this claims four thousand million items.
const HUGE: [u8; 5] = [0xff, 0xff, 0xff, 0xff, 0x0f];

fn mangle(bytes: &mut Vec<u8>, random: &mut impl Rng) {
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    for _ in 0..=below(3) {
        let (at, byte) = (below(bytes.len() + 1), below(256) as u8);
        let end = (at + below(8)).min(bytes.len());
        match below(6) {
            0 => bytes.truncate(at),
            1 => _ = bytes.splice(at..end, HUGE),
            2 => bytes.extend_from_within(at..end),
            3 => _ = bytes.drain(at..end),
            _ => bytes
                .iter_mut()
                .skip(at)
                .take(1)
                .for_each(|old| *old = byte),
        }
    }
}

#[test]
fn no_input_panics_a_parser_or_makes_it_take_much_memory() {
    let rounds =
        std::env::var("BOO_FUZZ_ROUNDS").map_or(20_000, |rounds| rounds.parse().expect("a number"));
    for parser in PARSERS {
        let (samples, mut random) = ((parser.samples)(), Xoshiro256PlusPlus::seed_from_u64(1));
        assert!(
            !samples.is_empty() && samples.iter().all(|sample| (parser.takes)(sample)),
            "{}",
            parser.name
        );
        // A message needs next to nothing. The others set up an inflater or a level.
        let (most_bytes, rounds) = if parser.name == "message" {
            (16 << 10, 10 * rounds)
        } else {
            (4 << 20, rounds / 10)
        };
        let mut refused = 0;
        for sample in samples.iter().cycle().take(rounds) {
            let mut bytes = sample.clone();
            mangle(&mut bytes, &mut random);
            let region = Region::new(ALLOCATOR);
            refused += usize::from(!(parser.takes)(&bytes));
            let taken = region.change().bytes_allocated;
            assert!(
                taken < most_bytes,
                "{}: {taken} bytes for {bytes:?}",
                parser.name
            );
        }
        assert!(
            (1..rounds).contains(&refused),
            "{} refused {refused} of {rounds}",
            parser.name
        );
    }
}
