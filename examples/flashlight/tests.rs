//! The example's own simulation and renderer, with a texture in place of the window.

use super::*;

const WIDTH: u32 = ROOM.x as u32;
const HEIGHT: u32 = ROOM.y as u32;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

/// Draws `game` at the room's own size and reads it back, row by row.
fn picture(renderer: &Renderer, game: &Game) -> Vec<u32> {
    let device = &renderer.device;
    let target = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("offscreen"),
        size: wgpu::Extent3d {
            width: WIDTH,
            height: HEIGHT,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    renderer.draw(game, &target);

    let label = Some("readback");
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label,
        size: u64::from(WIDTH * HEIGHT * 4),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let destination = wgpu::TexelCopyBufferInfo {
        buffer: &buffer,
        layout: wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(WIDTH * 4), // Already a multiple of 256, as a copy requires.
            ..Default::default()
        },
    };
    let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label });
    encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
    encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., Result::unwrap);
    renderer.queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    bytemuck::cast_slice(&buffer.get_mapped_range(..).unwrap()).to_vec()
}

/// Whether the beam changes each pixel, which holds whatever the art and the colours are.
fn lit_pixels(renderer: &Renderer, game: &mut Game) -> Vec<bool> {
    let (beam, on) = (game.beam, picture(renderer, game));
    game.beam = [beam[0]; 3];
    let off = picture(renderer, game);
    game.beam = beam;
    on.iter().zip(off).map(|(&on, off)| on != off).collect()
}

fn is_near_an_edge([apex, left, right]: Beam, point: Vec2, margin: f32) -> bool {
    let edges = [(apex, left), (left, right), (right, apex)];
    edges.iter().any(|&(from, to)| {
        let share = (point - from).dot(to - from) / from.distance_squared(to);
        point.distance(from.lerp(to, share.clamp(0.0, 1.0))) < margin
    })
}

#[test]
fn what_is_lit_is_what_is_hit() {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
        .expect("no graphics adapter was found; on Debian, install mesa-vulkan-drivers");
    let renderer = Renderer::new(&adapter, FORMAT).unwrap();

    let mut game = Game::default();
    for _ in 0..600 {
        game.tick(Vec2::ZERO, false);
    }
    for walk in [
        Vec2::X,
        vec2(-1.0, 1.0),
        Vec2::NEG_Y,
        vec2(-1.0, -1.0),
        Vec2::Y,
    ] {
        for _ in 0..10 {
            game.tick(walk, true);
        }
        let lit = lit_pixels(&renderer, &mut game);

        for (&is_lit, nth) in lit.iter().zip(0..) {
            let centre = vec2((nth % WIDTH) as f32, (nth / WIDTH) as f32) + 0.5 - ROOM / 2.0;
            assert!(
                is_lit == is_in_beam(game.beam, centre) || is_near_an_edge(game.beam, centre, 0.05),
                "facing {walk}, the pixel at {centre} has lit = {is_lit}"
            );
        }
        let pixels = lit.iter().filter(|&&is_lit| is_lit).count();
        assert!(
            pixels > 25_000,
            "facing {walk}, only {pixels} pixels are lit"
        );

        let (mut hit, mut missed) = (0, 0);
        for boo in &game.boos {
            let is_in_view = boo.position.abs().cmplt(ROOM / 2.0 - 1.0).all();
            // A boo can be up to 0.71 px from the centre of its pixel.
            if is_in_view && !is_near_an_edge(game.beam, boo.position, 0.8) {
                let pixel = (boo.position + ROOM / 2.0).as_uvec2();
                let is_lit = lit[(pixel.y * WIDTH + pixel.x) as usize];
                assert_eq!(
                    boo.lit_ticks > 0,
                    is_lit,
                    "facing {walk}, the boo at {pixel}"
                );
                hit += u32::from(is_lit);
                missed += u32::from(!is_lit);
            }
        }
        assert!(
            hit >= 10 && missed >= 100,
            "facing {walk}, {hit} boos are hit and {missed} missed"
        );
    }
}

#[test]
fn a_lit_boo_stops_is_banished_and_comes_back_elsewhere() {
    let mut game = Game::default();
    for _ in 0..MOST_BOOS {
        game.tick(Vec2::ZERO, false);
    }
    game.boos[0].position = vec2(150.0, 0.0);
    game.tick(Vec2::ZERO, true);
    let stopped_at = game.boos[0].position;
    for _ in 1..TICKS_TO_BANISH {
        game.tick(Vec2::ZERO, true);
        assert_eq!(game.boos[0].position, stopped_at);
    }
    game.tick(Vec2::ZERO, false);
    assert!(
        game.boos
            .iter()
            .all(|boo| boo.position.distance(stopped_at) > 3.0)
    );
    let newest = game.boos.last().unwrap();
    assert!(newest.position.abs().cmpgt(ROOM / 2.0).any());
    for _ in 0..MOST_BOOS {
        game.tick(Vec2::ZERO, false);
    }
    assert_eq!(game.boos.len(), MOST_BOOS);
}
