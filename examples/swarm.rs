//! The swarm in a program of its own, drawn as text: `cargo run --release --example swarm`.

use boo::Swarm;

const FIELD: [f32; 2] = [1280.0, 720.0];
const PREY: [f32; 2] = [500.0, 360.0];
const BEAM: [[f32; 2]; 3] = [PREY, [1280.0, 160.0], [1280.0, 560.0]];
const CELL_PX: [f32; 2] = [16.0, 32.0];
const SHADES: [char; 5] = [' ', '.', ':', 'o', '@'];

fn main() -> Result<(), boo::Error> {
    let mut swarm = Swarm::new(FIELD, 1)?;
    for nth in 0..100_000 {
        swarm.spawn([(nth * 37 % 1279) as f32, (nth % 719) as f32])?;
    }
    let mut banished = 0;
    for _ in 0..120 {
        banished += swarm.step(PREY, Some(BEAM))?.banished;
    }

    let mut counts = [[0; 81]; 23];
    for [x, y] in swarm.positions() {
        counts[(y / CELL_PX[1]) as usize][(x / CELL_PX[0]) as usize] += 1;
    }
    for row in counts {
        let shade = |count: usize| SHADES[count.div_ceil(40).min(SHADES.len() - 1)];
        println!("{}", String::from_iter(row.map(shade)));
    }
    println!(
        "After 2 s, {} boos are left and {banished} are banished",
        swarm.len()
    );
    Ok(())
}
