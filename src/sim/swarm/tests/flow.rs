//! The swarm as a sea: several beams, rings, and the quick way out.

use super::*;

const LENS: FlashlightRules = FlashlightRules {
    angle_degrees: 30.0,
    depth_px: 250.0,
    halo_px: 0.0,
};

fn sea(boos: usize, random: &mut Random) -> Swarm {
    let mut swarm = Swarm::sea(FIELD, random.bits());
    for _ in 0..boos {
        swarm.push(Boo::at_rest(
            random.point_in(Vec2::ZERO, FIELD),
            Mood::awake(random.bits()),
        ));
    }
    swarm
}

fn random_lights(random: &mut Random) -> Lights {
    let beams = random.below(MOST_BEAMS as u32);
    let beam = |_| {
        Beam::new(
            random.point_in(-FIELD * 0.1, FIELD * 1.1),
            random.direction(),
            &LENS,
        )
    };
    let beams = (0..beams).map(beam).collect();
    let inner_px = random.between(0.0, 1500.0);
    let ring = random.chance(0.6).then(|| Ring {
        centre: random.point_in(Vec2::ZERO, FIELD),
        inner_px,
        outer_px: inner_px + random.between(0.0, 40.0),
        share_banished: random.unit(),
        salt: random.bits(),
    });
    Lights { beams, ring }
}

fn swirl(crowd: &Crowd, pos: Vec2) -> Vec2 {
    (pos - FIELD / 2.0).perp() / 400.0 + crowd.density_at(pos)
}

fn history(seed: u64, boos: usize, ticks: u32, engine: Engine) -> (String, Vec<(Contact, u32)>) {
    let mut random = Random::new(seed);
    let (rules, mut swarm) = (random_rules(&mut random), sea(boos, &mut random));
    let mut scratch = SwarmScratch {
        engine,
        ..Default::default()
    };
    let (mut copy, mut contacts, mut lights) = (Copy::of(&swarm), Vec::new(), Lights::default());
    for tick in 0..ticks {
        if tick % 6 == 0 {
            lights = random_lights(&mut random);
        }
        let prey = Prey {
            pos: FIELD / 2.0,
            stride: Vec2::ZERO,
            beam: Some(Beam::new(FIELD / 2.0, Vec2::X, &LENS)).filter(|_| tick % 40 < 20),
        };
        for _ in 0..random.below(3) * 20 {
            swarm.push(Boo::at_rest(
                random.point_in(Vec2::ZERO, FIELD),
                Mood::awake(random.bits()),
            ));
        }
        let contact = swarm.flow(&rules, &prey, &lights, swirl, &mut scratch);
        contacts.push((contact, scratch.banished_count()));
        swarm.swap_out_banished(&scratch);
        if scramble(tick ^ seed as u32).is_multiple_of(3) {
            copy.update(&swarm);
        }
    }
    (state_hash(&swarm), contacts)
}

#[test]
fn every_vector_width_and_thread_count_gives_the_bits_of_the_scalar_reference() {
    let (mut banished, mut touches) = (0, 0);
    for seed in 0..40 {
        let boos = [0, 64, 65, 900, 5000][seed as usize % 5];
        let reference = history(seed, boos, 60, Engine::Reference);
        banished += reference.1.iter().map(|(_, count)| count).sum::<u32>();
        touches += reference
            .1
            .iter()
            .map(|(contact, _)| contact.touches)
            .sum::<u32>();
        for level in levels() {
            assert_eq!(
                history(seed, boos, 60, Engine::Vector(level)),
                reference,
                "seed {seed}, {level:?}"
            );
        }
    }
    assert!(banished > 5000 && touches > 100);
    let reference = history(1, 270_001, 20, Engine::Reference);
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        assert_eq!(
            pool.install(|| history(1, 270_001, 20, Engine::default())),
            reference
        );
    }
}

#[test]
fn exactly_the_boos_in_a_light_are_lit_and_the_rest_outlast_a_removal_unmoved() {
    for seed in 0..30 {
        let mut random = Random::new(seed);
        let rules = SwarmRules {
            light_banishes: true,
            banish_after_s: 0.01,
            ..random_rules(&mut random)
        };
        let (mut swarm, mut scratch) = (sea(1000, &mut random), SwarmScratch::default());
        let prey = Prey {
            pos: FIELD / 2.0,
            stride: Vec2::ZERO,
            beam: None,
        };
        for _ in 0..12 {
            let lights = random_lights(&mut random);
            swarm.flow(&rules, &prey, &lights, swirl, &mut scratch);
            let is_lit = |pos: Vec2| {
                let in_ring = |ring: Ring| {
                    (ring.inner_px..=ring.outer_px).contains(&pos.distance(ring.centre))
                };
                lights.beams.iter().any(|beam| beam.contains(pos))
                    || lights.ring.is_some_and(in_ring)
            };
            let lit = (0..swarm.len()).filter(|&index| is_lit(swarm.get(index).pos));
            assert!(lit.eq(scratch.banished()), "seed {seed}");

            let mut left: Vec<Boo> = swarm.iter().filter(|boo| !is_lit(boo.pos)).collect();
            swarm.swap_out_banished(&scratch);
            for boo in swarm.iter() {
                let is_it = |old: &Boo| {
                    (old.mood, old.velocity) == (boo.mood, boo.velocity)
                        && old.pos.distance(boo.pos) < 0.001
                };
                left.swap_remove(left.iter().position(is_it).unwrap());
            }
            assert!(left.is_empty());
        }
    }
}
