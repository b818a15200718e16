//! Unlit sprites through macroquad's batcher.
//!
//! macroquad needs a window for its OpenGL context, but the frames go to a render target and are
//! never presented. Like the other programs, it then pays for no buffer swap and no vsync.

use std::ffi::CStr;

use macroquad::miniquad::{self, gl};
use macroquad::prelude::*;
use peer_common::{Boo, Clock, HEIGHT, Options, Result, SPRITE_HEIGHT, SPRITE_WIDTH, WIDTH, fail};

/// Sprites per draw call: about as many as 16-bit indices can reach.
const BATCH: usize = 16_000;

const GL_RENDERER: u32 = 0x1F01;

// The stock material tints and blends. Discarding clear texels is faster.
const MASK: ShaderSource = ShaderSource::Glsl {
    vertex: "#version 100
        attribute vec3 position;
        attribute vec2 texcoord;
        uniform mat4 Projection;
        varying vec2 uv;
        void main() {
            gl_Position = Projection * vec4(position, 1.0);
            uv = texcoord;
        }",
    fragment: "#version 100
        precision highp float;
        uniform highp sampler2D Texture;
        varying vec2 uv;
        void main() {
            vec4 texel = texture2D(Texture, uv);
            if (texel.a < 0.5) discard;
            gl_FragColor = texel;
        }",
};

fn main() {
    let options = Options::from_args("macroquad", &["mask"]);
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
        fail("macroquad needs an X display: run this under xvfb-run");
    }
    let conf = macroquad::conf::Conf {
        miniquad_conf: miniquad::conf::Conf {
            window_title: "macroquad".into(),
            window_width: 320,
            window_height: 180,
            platform: miniquad::conf::Platform {
                swap_interval: Some(0),
                ..Default::default()
            },
            ..Default::default()
        },
        draw_call_vertex_capacity: BATCH * 4,
        draw_call_index_capacity: BATCH * 6,
        ..Default::default()
    };
    macroquad::Window::from_config(conf, async move {
        run(&options).unwrap_or_else(|error| fail(error));
    });
}

fn run(options: &Options) -> Result<()> {
    let texels = peer_common::load_sprite(&options.sprite)?;
    let sprite = Texture2D::from_rgba8(SPRITE_WIDTH as u16, SPRITE_HEIGHT as u16, &texels);
    sprite.set_filter(FilterMode::Nearest);
    let half = sprite.size() / 2.0;

    let params = RenderTargetParams {
        sample_count: 0,
        depth: false,
    };
    let target = render_target_ex(WIDTH, HEIGHT, params);
    set_camera(&Camera2D {
        render_target: Some(target.clone()),
        ..Camera2D::from_display_rect(Rect::new(0.0, 0.0, WIDTH as f32, HEIGHT as f32))
    });
    let material = load_material(MASK, MaterialParams::default())?;
    gl_use_material(&material);

    let mut boos: Vec<Boo> = Boo::swarm(options.boos).collect();
    let mut clock = Clock::start(options);
    while clock.running() {
        clear_background(BLACK);
        for boo in &mut boos {
            let [x, y] = boo.step();
            draw_texture(&sprite, x - half.x, y - half.y, WHITE);
        }
        // SAFETY: this is the window's thread, and nothing else holds the context.
        unsafe {
            get_internal_gl().flush();
            gl::glFinish();
        }
        clock.end_frame();
    }

    if let Some(path) = &options.png {
        let bottom_up = target.texture.get_texture_data().bytes;
        let rows: Vec<&[u8]> = bottom_up.rchunks(WIDTH as usize * 4).collect();
        peer_common::save_png(path, &rows.concat())?;
    }
    clock.report(&renderer()?, "gl")
}

fn renderer() -> Result<String> {
    // SAFETY: the context is current on this thread.
    let name = unsafe { gl::glGetString(GL_RENDERER) };
    if name.is_null() {
        return Err("OpenGL did not name its renderer".into());
    }
    // SAFETY: OpenGL returns a static string that ends in NUL.
    let name = unsafe { CStr::from_ptr(name.cast()) };
    Ok(name.to_string_lossy().into_owned())
}
