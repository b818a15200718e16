mod flow;

use fearless_simd::Level;
use glam::{Vec2, vec2};

use super::*;
use crate::{
    modes::state_hash,
    sim::{Beam, FlashlightRules, Random, scramble},
};

const FIELD: Vec2 = vec2(1280.0, 720.0);

fn random_rules(random: &mut Random) -> SwarmRules {
    SwarmRules {
        speed_px_per_s: [0.0, 40.0, 85.0, 450.0][random.below(4) as usize],
        steers_every_ticks: random.below(9) + 1,
        agility: random.between(0.01, 1.0),
        pull: random.unit(),
        spread: random.between(0.0, 4.0),
        whirl: random.below(3) as f32,
        ambush_share: random.below(3) as f32 / 2.0,
        ambush_lead_px: random.between(0.0, 2000.0),
        appear_s: 0.2,
        stun_s: random.below(3) as f32 / 10.0,
        stunned_can_catch: random.chance(0.5),
        light_banishes: random.chance(0.7),
        banish_after_s: random.between(0.01, 0.2),
        catch_across_px: random.between(0.5, 20.0),
        catch_up_down_px: random.between(0.5, 20.0),
    }
}

/// The records, kept up to date as the renderer keeps them.
struct Copy {
    records: Vec<[Record; BLOCK]>,
    version: Version,
}

impl Copy {
    fn of(swarm: &Swarm) -> Self {
        Self {
            records: swarm.records().to_vec(),
            version: swarm.version(),
        }
    }

    /// Returns how many records that took, and fails if it missed one.
    fn update(&mut self, swarm: &Swarm) -> usize {
        self.records
            .resize(swarm.records().len(), bytemuck::Zeroable::zeroed());
        let mut sent = 0;
        for (block, records) in self.records.iter_mut().enumerate() {
            for lane in set_bits(swarm.changed_since(self.version, block)) {
                records[lane] = swarm.records()[block][lane];
                sent += 1;
            }
        }
        self.version = swarm.version();
        let [ours, theirs]: [&[u32]; 2] = [self.records.as_flattened(), &swarm.records]
            .map(|all| bytemuck::cast_slice(&all[..swarm.len()]));
        assert!(ours == theirs, "a change was missed at tick {}", swarm.tick);
        sent
    }
}

#[test]
fn a_tick_changes_few_records_and_a_clone_shares_no_history() {
    struct LitOnTheLeft;
    impl Surroundings for LitOnTheLeft {
        fn dose_at(&self, pos: Vec2) -> Option<u32> {
            (pos.x < 60.0).then_some(1)
        }
        fn is_slow_at(&self, _: Vec2) -> bool {
            false
        }
    }
    let mut random = Random::new(2);
    let rules = SwarmRules {
        speed_px_per_s: 85.0,
        steers_every_ticks: 8,
        light_banishes: false,
        ..random_rules(&mut random)
    };
    let (mut swarm, mut scratch) = (Swarm::new(FIELD, 0), SwarmScratch::default());
    for persona in 0..6400 {
        swarm.push(Boo {
            pos: random.point_in(Vec2::ZERO, FIELD),
            velocity: Vec2::ZERO,
            mood: Mood::awake(persona),
        });
    }
    let prey = Prey {
        pos: FIELD / 2.0,
        stride: Vec2::ZERO,
        beam: Some(Beam([FIELD / 2.0, vec2(840.0, 280.0), vec2(840.0, 440.0)])),
    };
    let mut copy = Copy::of(&swarm);
    for tick in 0..40 {
        match tick < 20 {
            true => _ = swarm.step(&rules, &prey, &mut scratch),
            false => _ = swarm.roam(&rules, &[prey], &LitOnTheLeft, &mut scratch),
        }
        let sent = copy.update(&swarm);
        assert!(tick == 0 || sent < 6400 / 4, "{sent} at tick {tick}");
    }
    assert_eq!(copy.update(&swarm.clone()), 6400);
}

/// Everything that a run of random rules, boos and prey gives.
fn history(seed: u64, boos: usize, ticks: u32, engine: Engine) -> (String, Vec<(Contact, u32)>) {
    let mut random = Random::new(seed);
    let mut rules = random_rules(&mut random);
    let mut swarm = Swarm::new(FIELD, random.bits());
    for _ in 0..boos {
        // Some start on a wall or in a corner.
        let pos = random
            .point_in(-FIELD * 0.05, FIELD * 1.05)
            .clamp(Vec2::ZERO, FIELD);
        let mood = if random.chance(0.2) {
            Mood::appearing(random.bits(), 12)
        } else {
            Mood::awake(random.bits())
        };
        swarm.push(Boo {
            pos,
            velocity: Vec2::ZERO,
            mood,
        });
    }
    let flashlight = FlashlightRules {
        angle_degrees: 45.0,
        depth_px: 400.0,
        halo_px: 0.0,
    };
    let (mut scratch, mut contacts) = (SwarmScratch::default(), Vec::new());
    scratch.engine = engine;
    let mut copy = Copy::of(&swarm);
    let mut prey = Prey {
        pos: FIELD / 2.0,
        stride: Vec2::ZERO,
        beam: None,
    };
    for tick in 0..ticks {
        if tick % 10 == 0 && swarm.len() > 0 {
            // Right on top of a boo, where the distance is zero.
            prey.pos = swarm.get(0).pos;
            prey.stride = random.direction() * random.below(2) as f32;
            prey.beam = random
                .chance(0.8)
                .then(|| Beam::new(prey.pos, random.direction(), &flashlight));
        }
        // What a sketch must outlast: a boo that joins in flight, new turns, and a snapshot.
        match random.below(30) {
            0 => swarm.push(Boo {
                pos: random.point_in(Vec2::ZERO, FIELD),
                velocity: random.direction() * rules.speed_px_per_s / 61.0,
                mood: Mood::awake(random.bits()),
            }),
            1 => rules.steers_every_ticks = random.below(30) + 1,
            2 => swarm = postcard::from_bytes(&postcard::to_stdvec(&swarm).unwrap()).unwrap(),
            _ => {}
        }
        let contact = swarm.step(&rules, &prey, &mut scratch);
        contacts.push((contact, scratch.banished_count()));
        if seed.is_multiple_of(2) {
            swarm.remove(scratch.banished());
        }
        // A frame may follow each tick, or many.
        if scramble(tick ^ seed as u32).is_multiple_of(3) {
            copy.update(&swarm);
        }
    }
    assert!(
        swarm
            .iter()
            .all(|boo| boo.pos.cmpge(Vec2::ZERO).all() && boo.pos.cmple(FIELD).all())
    );
    assert!(
        swarm
            .iter()
            .all(|boo| boo.velocity.length() <= rules.speed_px_per_s / 60.0 + 0.001)
    );
    (state_hash(&swarm), contacts)
}

fn levels() -> Vec<Level> {
    let mut levels = vec![Level::new(), Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        Level::new()
            .as_sse4_2()
            .map(Level::Sse4_2)
            .into_iter()
            .chain(Level::new().as_avx2().map(Level::Avx2)),
    );
    levels
}

#[test]
fn every_vector_width_gives_the_bits_of_the_scalar_reference() {
    let mut banished = 0;
    for seed in 0..60 {
        let boos = [0, 1, 63, 64, 65, 700, 3000][seed as usize % 7];
        let reference = history(seed, boos, 90, Engine::Reference);
        banished += reference.1.iter().map(|(_, count)| count).sum::<u32>();
        for level in levels() {
            assert_eq!(
                history(seed, boos, 90, Engine::Vector(level)),
                reference,
                "seed {seed}, {level:?}"
            );
        }
    }
    assert!(banished > 1000);
}

#[test]
fn every_thread_count_gives_the_bits_of_the_scalar_reference() {
    for seed in 0..3 {
        let reference = history(seed, 260_001, 25, Engine::Reference);
        for threads in [1, 2, 3, 7] {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            assert_eq!(
                pool.install(|| history(seed, 260_001, 25, Engine::default())),
                reference,
                "{threads} threads"
            );
        }
    }
}

#[test]
fn each_tick_moves_a_boo_by_its_velocity_as_far_as_the_walls() {
    let mut random = Random::new(7);
    for _ in 0..20 {
        let rules = random_rules(&mut random);
        let (mut swarm, mut scratch) = (Swarm::new(FIELD, 0), SwarmScratch::default());
        let prey = Prey {
            pos: random.point_in(Vec2::ZERO, FIELD),
            stride: Vec2::ZERO,
            beam: None,
        };
        for tick in 0..80 {
            for _ in 0..4 {
                swarm.push(Boo {
                    pos: random.point_in(-FIELD * 0.2, FIELD).max(Vec2::ZERO),
                    velocity: random.direction(),
                    mood: Mood::awake(random.bits()),
                });
            }
            swarm.remove((tick % 25 == 0).then_some(1));
            let before: Vec<Boo> = swarm.iter().collect();
            swarm.step(&rules, &prey, &mut scratch);
            for (before, after) in before.iter().zip(swarm.iter()) {
                let expected = (before.pos + after.velocity).clamp(Vec2::ZERO, FIELD);
                assert!(after.pos.distance(expected) < 0.001, "{before:?} {after:?}");
            }
        }
    }
}

#[test]
fn removing_boos_keeps_the_others_in_order() {
    let mut random = Random::new(4);
    for _ in 0..200 {
        let mut swarm = Swarm::new(FIELD, 0);
        for persona in 0..random.below(40) {
            swarm.push(Boo {
                pos: random.point_in(Vec2::ZERO, FIELD),
                velocity: Vec2::ONE,
                mood: Mood::awake(persona),
            });
        }
        let gone: Vec<usize> = (0..swarm.len()).filter(|_| random.chance(0.3)).collect();
        let expected: Vec<Boo> = (0..swarm.len())
            .filter(|index| !gone.contains(index))
            .map(|index| swarm.get(index))
            .collect();
        swarm.remove(gone);
        assert_eq!(swarm.iter().collect::<Vec<_>>(), expected);
    }
}
