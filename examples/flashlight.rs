//! The whole idea of Boo in plain winit and wgpu: `cargo run --release --example flashlight`.
//! WASD or the arrows walk, Space shines and Esc quits.
//!
//! The beam is one triangle. The CPU tests boos against its corners, and the game's own
//! `shaders/beam.wgsl` tests pixels against the same corners, so what is lit is what is hit.

use glam::{Vec2, vec2};
use image::GenericImage;
use std::time::{Duration, Instant};
use std::{collections::BTreeSet, error::Error, f32::consts::TAU, sync::Arc};
use wgpu::{CurrentSurfaceTexture::*, util::DeviceExt};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{KeyCode, KeyCode::*, PhysicalKey};
use winit::window::{Window, WindowId};
use winit::{application::ApplicationHandler, dpi::LogicalSize, event::WindowEvent};

const ROOM: Vec2 = vec2(1280.0, 720.0); // Lengths are in its pixels, from its middle, y downwards.
const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
const MOST_BOOS: usize = 300;
const TICKS_TO_BANISH: u32 = 31;

type Fallible<T = ()> = Result<T, Box<dyn Error>>;
type Beam = [Vec2; 3]; // Apex, left and right: the very bytes of the shader's `struct Beam`.
type Sprite = [Vec2; 3]; // Centre, size and cell in the atlas: the vertex shader's `@location`s.

/// One cross product per edge, as in `sample_beam`. A collapsed triangle has no inside.
fn is_in_beam([apex, left, right]: Beam, point: Vec2) -> bool {
    let area = (left - apex).perp_dot(right - apex);
    let inside = |from: Vec2, to: Vec2| (to - from).perp_dot(point - from) * area >= 0.0;
    area != 0.0 && inside(apex, left) && inside(left, right) && inside(right, apex)
}

struct Boo {
    position: Vec2,
    velocity: Vec2,
    lit_ticks: u32,
}

#[derive(Default)]
struct Game {
    ticks: u32,
    player: Vec2,
    walk: Vec2,
    facing_angle: f32,
    beam: Beam,
    boos: Vec<Boo>,
}

impl Game {
    fn tick(&mut self, walk: Vec2, shine: bool) {
        self.ticks += 1;
        self.walk = walk.normalize_or_zero();
        self.player = (self.player + self.walk * 3.0).clamp(40.0 - ROOM / 2.0, ROOM / 2.0 - 40.0);
        let facing = walk.normalize_or(Vec2::from_angle(self.facing_angle));
        self.facing_angle = facing.to_angle();
        let apex = self.player + facing * 14.0;
        let (far, across) = (apex + facing * 280.0, facing.perp() * 116.0);
        let corners = [apex, far + across, far - across];
        self.beam = if shine { corners } else { [apex; 3] };

        self.boos.retain(|boo| boo.lit_ticks < TICKS_TO_BANISH);
        if self.boos.len() < MOST_BOOS {
            // Boos come in from beyond the walls. Uneven turns scatter them with no random numbers.
            let scatter = |turn: f32| Vec2::from_angle((self.ticks % 4096) as f32 * turn);
            self.boos.push(Boo {
                position: scatter(2.4) * ROOM * 0.73,
                velocity: scatter(1.7),
                lit_ticks: 0,
            });
        }
        for boo in &mut self.boos {
            if boo.lit_ticks == 0 {
                // A weak pull makes boos overshoot and circle, rather than pile up on one spot.
                let pull = (self.player - boo.position).normalize_or_zero() * 0.015;
                boo.velocity = (boo.velocity + pull).clamp_length_max(2.0);
                boo.position += boo.velocity;
            }
            // This comes after the move, so that a boo is tested where it will be drawn.
            let is_lit = is_in_beam(self.beam, boo.position);
            boo.lit_ticks = if is_lit { boo.lit_ticks + 1 } else { 0 };
        }
    }

    /// Back to front. In the atlas, boos begin at row 30 of their size and Mario at row 21 of his.
    fn sprites(&self) -> Vec<Sprite> {
        let cell = |column: u32, row: u32| vec2(column as f32, row as f32);
        let eighth = |angle: f32| (angle / TAU * 8.0 + 8.5) as u32 % 8; // A row for each facing.
        let mut sprites = vec![[Vec2::ZERO, ROOM, cell(0, 0)]];
        for boo in &self.boos {
            let cell = match boo.lit_ticks {
                0 => cell(self.ticks / 8 % 4, 30 + eighth(boo.velocity.to_angle())),
                lit => cell(lit / 4 % 4, 39 + lit / 16), // It cowers, and then it shrinks.
            };
            sprites.push([boo.position, vec2(28.0, 24.0), cell]);
        }
        let stride = u32::from(self.walk != Vec2::ZERO) * (4 + self.ticks / 5 % 6);
        let cell = cell(stride, 21 + eighth(self.facing_angle));
        sprites.push([self.player - vec2(0.0, 8.0), vec2(40.0, 48.0), cell]);
        sprites
    }
}

const SHADER: &str = "
@group(0) @binding(0) var<uniform> beam: Beam;
@group(0) @binding(1) var atlas: texture_2d<f32>;

// The vertex shader makes one for each corner, and the GPU interpolates them for each pixel.
struct Point { @builtin(position) clip: vec4f, @location(0) world: vec2f, @location(1) texel: vec2f }

@vertex fn place(@builtin(vertex_index) index: u32,
        @location(0) centre: vec2f, @location(1) size: vec2f, @location(2) cell: vec2f) -> Point {
    let corner = vec2f(vec2u(index & 1u, index >> 1u));
    let world = round(centre) + (corner - 0.5) * size;
    let clip = world / vec2f(640.0, -360.0); // Clip space runs from -1 to 1, with y upwards.
    return Point(vec4f(clip, 0.0, 1.0), world, (cell + corner) * size);
}

// Colours here are linear, so lights simply add up.
@fragment fn shade(point: Point) -> @location(0) vec4f {
    let paint = textureLoad(atlas, vec2i(point.texel), 0);
    if paint.a < 0.5 { discard; }
    let dark = vec3f(0.03, 0.035, 0.14);
    let near = 1.0 - smoothstep(0.0, 170.0, distance(point.world, beam.apex));
    let halo = vec3f(0.65, 0.58, 0.6) * near * near;
    let eyes = 0.7 * step(0.5, paint.r - 4.0 * paint.g); // Bright red shines by itself.
    // The beam fades but never to nothing, because its edge is where boos begin to be hit.
    let hit = sample_beam(beam, point.world);
    let fade = mix(1.0, 0.4, hit.depth) * mix(1.0, 0.45, hit.off_centre * hit.off_centre);
    let torch = vec3f(3.2, 2.3, 0.9) * fade * hit.mask;
    let dust = 0.04 * torch; // It shows the beam even over black paint.
    return vec4f(paint.rgb * (dark + halo + eyes + torch) + dust, 1.0);
}";

struct Renderer {
    device: wgpu::Device, // Makes things on the GPU.
    queue: wgpu::Queue,   // Sends it data and work.
    pipeline: wgpu::RenderPipeline,
    bind_group: wgpu::BindGroup,
    beam: wgpu::Buffer,
    sprites: wgpu::Buffer,
}

impl Renderer {
    fn new(adapter: &wgpu::Adapter, format: wgpu::TextureFormat) -> Fallible<Self> {
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            label: Some("flashlight"),
            required_limits: adapter.limits(),
            ..Default::default()
        });
        let (device, queue) = pollster::block_on(request)?;
        let source = [include_str!("../shaders/beam.wgsl"), SHADER].concat();
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("sprites"),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        // A pipeline fixes how a draw works: its shaders, what goes in and what comes out.
        let attributes = &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x2];
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("sprites"),
            layout: None, // wgpu works it out from the shader's bindings.
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some("place"),
                compilation_options: Default::default(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: size_of::<Sprite>() as u64,
                    step_mode: wgpu::VertexStepMode::Instance, // Four corners share one `Sprite`.
                    attributes,
                })],
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: Some("shade"),
                compilation_options: Default::default(),
                targets: &[Some(format.into())],
            }),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });

        // With all the art in one texture, one draw can do the whole picture.
        let mut art = image::RgbaImage::new(1280, 1440);
        let mut paste = |top, png| art.copy_from(&image::load_from_memory(png)?, 0, top);
        paste(0, include_bytes!("../assets/sprites/room.png"))?;
        paste(720, include_bytes!("../assets/sprites/boo.png"))?;
        paste(1008, include_bytes!("../assets/sprites/mario.png"))?;
        let descriptor = wgpu::TextureDescriptor {
            label: Some("atlas"),
            size: wgpu::Extent3d {
                width: art.width(),
                height: art.height(),
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8UnormSrgb,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        let atlas = device.create_texture_with_data(&queue, &descriptor, Default::default(), &art);
        let buffer = |label, size: usize, usage| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(label),
                size: size as u64,
                usage: usage | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        };
        let beam = buffer("beam", size_of::<Beam>(), wgpu::BufferUsages::UNIFORM);
        let sprite_bytes = size_of::<Sprite>() * (MOST_BOOS + 2);
        // A bind group fills the shader's `@binding`s.
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("beam and atlas"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                entry(0, beam.as_entire_binding()),
                entry(
                    1,
                    wgpu::BindingResource::TextureView(&view(&atlas, "atlas")),
                ),
            ],
        });
        Ok(Self {
            sprites: buffer("sprites", sprite_bytes, wgpu::BufferUsages::VERTEX),
            device,
            queue,
            pipeline,
            bind_group,
            beam,
        })
    }

    fn draw(&self, game: &Game, target: &wgpu::Texture) {
        let (device, queue, sprites) = (&self.device, &self.queue, game.sprites());
        queue.write_buffer(&self.beam, 0, bytemuck::bytes_of(&game.beam));
        queue.write_buffer(&self.sprites, 0, bytemuck::cast_slice(&sprites));
        // An encoder only records. Nothing runs until its commands are submitted.
        let label = Some("frame");
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label,
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &view(target, "render target"),
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(), // Clear to black first, and store what is drawn.
            })],
            ..Default::default()
        });
        // The viewport keeps the room's shape in any window.
        let whole = vec2(target.width() as f32, target.height() as f32);
        let size = (ROOM * (whole / ROOM).min_element()).min(whole);
        let corner = (whole - size) / 2.0;
        pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bind_group, &[]);
        pass.set_vertex_buffer(0, self.sprites.slice(..));
        pass.draw(0..4, 0..sprites.len() as u32); // Four corners, once for each instance.
        drop(pass);
        queue.submit([encoder.finish()]);
    }
}

/// Shaders and passes reach a texture only through a view.
fn view(texture: &wgpu::Texture, label: &str) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        label: Some(label),
        ..Default::default()
    })
}

struct App {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>, // Lends out a texture of the window for each frame.
    config: wgpu::SurfaceConfiguration,
    renderer: Renderer,
    game: Game,
    held: BTreeSet<PhysicalKey>,
    next_tick: Instant,
}

impl App {
    fn open(event_loop: &ActiveEventLoop) -> Fallible<Self> {
        let attributes = Window::default_attributes().with_title("Flashlight");
        let attributes = attributes.with_inner_size(LogicalSize::new(ROOM.x, ROOM.y));
        let window = Arc::new(event_loop.create_window(attributes)?);
        let display = Box::new(event_loop.owned_display_handle());
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(display);
        let instance = wgpu::Instance::new(descriptor);
        let surface = instance.create_surface(window.clone())?;
        let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        }))?;
        // This prefers an sRGB format, which encodes the shader's linear colours for the display.
        let config = surface.get_default_config(&adapter, 0, 0);
        let mut config = config.ok_or("the graphics adapter cannot draw to this window")?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        Ok(Self {
            renderer: Renderer::new(&adapter, config.format)?,
            window,
            surface,
            config,
            game: Game::default(),
            held: BTreeSet::new(),
            next_tick: Instant::now(),
        })
    }

    fn frame(&mut self) -> Fallible {
        let is_held = |key: KeyCode| self.held.contains(&key.into());
        let either = |letter, arrow| f32::from(is_held(letter) || is_held(arrow));
        let walk = vec2(either(KeyD, ArrowRight), either(KeyS, ArrowDown))
            - vec2(either(KeyA, ArrowLeft), either(KeyW, ArrowUp));
        // Fixed ticks give the same speed at any frame rate. A long stall is not made up for.
        self.next_tick += self.next_tick.elapsed().saturating_sub(15 * TICK);
        while self.next_tick <= Instant::now() {
            self.game.tick(walk, is_held(Space));
            self.next_tick += TICK;
        }

        let (device, size) = (&self.renderer.device, self.window.inner_size());
        let fit = |length: u32| length.clamp(1, device.limits().max_texture_dimension_2d);
        if (self.config.width, self.config.height) != (fit(size.width), fit(size.height)) {
            (self.config.width, self.config.height) = (fit(size.width), fit(size.height));
            self.surface.configure(device, &self.config);
        }
        match self.surface.get_current_texture() {
            Success(frame) => {
                self.renderer.draw(&self.game, &frame.texture);
                self.renderer.queue.present(frame);
            }
            Suboptimal(_) | Outdated => self.config.width = 0, // The next frame configures anew.
            Timeout | Occluded => std::thread::sleep(TICK),    // No vsync is pacing the loop.
            Lost | Validation => return Err("the window's surface was lost".into()),
        }
        self.window.request_redraw();
        Ok(())
    }
}

/// winit allows no window until `resumed`, so the app begins as `None`.
struct Handler(Fallible<Option<App>>);

impl ApplicationHandler for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0 = App::open(event_loop)
            .map(Some)
            .inspect_err(|_| event_loop.exit());
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Ok(Some(app)) = &mut self.0 else { return };
        match event {
            WindowEvent::KeyboardInput { event, .. } => match event.physical_key {
                PhysicalKey::Code(Escape) => event_loop.exit(),
                key if event.state.is_pressed() => _ = app.held.insert(key),
                key => _ = app.held.remove(&key),
            },
            WindowEvent::RedrawRequested => {
                if let Err(error) = app.frame() {
                    self.0 = Err(error);
                    event_loop.exit();
                }
            }
            WindowEvent::Focused(false) => app.held.clear(),
            WindowEvent::CloseRequested => event_loop.exit(),
            _ => {}
        }
    }
}

fn main() -> Fallible {
    let mut handler = Handler(Ok(None));
    EventLoop::new()?.run_app(&mut handler)?;
    handler.0.map(drop)
}

#[cfg(test)]
#[path = "flashlight/tests.rs"]
mod tests;
