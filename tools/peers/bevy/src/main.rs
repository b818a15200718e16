//! Unlit sprites in Bevy, one entity each, offscreen.

use std::sync::mpsc;

use bevy::app::{PluginsState, TerminalCtrlCHandlerPlugin};
use bevy::asset::RenderAssetUsages;
use bevy::camera::RenderTarget;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::render::error_handler::RenderErrorHandler;
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::render::render_resource::{
    Extent3d, PollType, TextureDimension, TextureFormat, TextureUsages,
};
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice};
use bevy::render::{Render, RenderApp, RenderPlugin, RenderSystems};
use bevy::sprite::SpriteAlphaMode;
use bevy::transform::systems::StaticTransformOptimizations;
use bevy::window::ExitCondition;
use peer_common::{Boo, Clock, HEIGHT, Options, Result, SPRITE_HEIGHT, SPRITE_WIDTH, WIDTH, fail};

/// Not sRGB, which would add a conversion to every texel read and pixel written.
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// Bevy takes a few frames to load its shaders, and draws nothing until then.
const STARTUP_FRAMES: u32 = 100;

#[derive(Component)]
struct Drift(Boo);

fn main() {
    let options = Options::from_args("bevy", &["sprite", "sprite-mesh"]);
    run(&options).unwrap_or_else(|error| fail(error));
}

fn run(options: &Options) -> Result<()> {
    let texels = peer_common::load_sprite(&options.sprite)?;
    let mut app = app();
    let (sprite, target) = set_stage(app.world_mut(), texels);

    // One sprite goes first, to prove that no timed frame is an empty one.
    let probe = spawn(
        app.world_mut(),
        options.variant,
        &sprite,
        Transform::IDENTITY,
    );
    wait_until_drawn(&mut app, &target)?;
    app.world_mut().despawn(probe);

    for (index, boo) in Boo::swarm(options.boos).enumerate() {
        // Bevy draws masked meshes from the last spawned to the first. A rising depth makes that
        // front to back, which is over twice as fast as one depth for all.
        let depth = index as f32 / options.boos as f32 * 900.0;
        let transform = Transform::from_xyz(0.0, 0.0, depth);
        let entity = spawn(app.world_mut(), options.variant, &sprite, transform);
        app.world_mut().entity_mut(entity).insert(Drift(boo));
    }
    // Rendering runs a frame behind, so this update only fills the pipeline.
    app.update();

    let mut clock = Clock::start(options);
    while clock.running() {
        app.update();
        clock.end_frame();
    }

    if let Some(path) = &options.png {
        peer_common::save_png(path, &read_back(&mut app, &target)?)?;
    }
    let info = app.world().resource::<RenderAdapterInfo>();
    clock.report(&info.name, info.backend.to_str())
}

fn app() -> App {
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        })
        .set(ImagePlugin::default_nearest())
        // It would swallow Ctrl-C, since the frame loop here is not Bevy's.
        .disable::<TerminalCtrlCHandlerPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins)
        .insert_resource(ClearColor(Color::BLACK))
        .insert_resource(StaticTransformOptimizations::Disabled)
        .insert_resource(RenderErrorHandler(|error, _, _| fail(&error.description)))
        .add_systems(Update, drift);
    app.sub_app_mut(RenderApp)
        .add_systems(Render, wait_for_gpu.in_set(RenderSystems::Cleanup));
    while app.plugins_state() == PluginsState::Adding {
        bevy::tasks::tick_global_task_pools_on_main_thread();
    }
    app.finish();
    app.cleanup();
    app
}

/// Adds the camera, and returns the sprite's image and the camera's target.
fn set_stage(world: &mut World, texels: Vec<u8>) -> (Handle<Image>, Handle<Image>) {
    let size = Extent3d {
        width: SPRITE_WIDTH,
        height: SPRITE_HEIGHT,
        depth_or_array_layers: 1,
    };
    let usage = RenderAssetUsages::default();
    let sprite = world.add_asset(Image::new(
        size,
        TextureDimension::D2,
        texels,
        FORMAT,
        usage,
    ));
    let mut target = Image::new_target_texture(WIDTH, HEIGHT, FORMAT, None);
    target.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    let target = world.add_asset(target);
    world.spawn((
        Camera2d,
        RenderTarget::Image(target.clone().into()),
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
    (sprite, target)
}

fn spawn(world: &mut World, variant: &str, image: &Handle<Image>, transform: Transform) -> Entity {
    // Every boo is in view, so testing them against the frustum is wasted work.
    let mut entity = world.spawn((transform, NoFrustumCulling));
    match variant {
        "sprite" => entity.insert(Sprite::from_image(image.clone())),
        _ => entity.insert(SpriteMesh {
            alpha_mode: SpriteAlphaMode::Mask(0.5),
            ..SpriteMesh::from_image(image.clone())
        }),
    };
    entity.id()
}

fn drift(mut boos: Query<(&mut Drift, &mut Transform)>) {
    boos.par_iter_mut().for_each(|(mut boo, mut transform)| {
        let [x, y] = boo.0.step();
        transform.translation.x = x - WIDTH as f32 / 2.0;
        transform.translation.y = HEIGHT as f32 / 2.0 - y;
    });
}

/// With no swap chain to hold it back, Bevy would queue frames without limit.
fn wait_for_gpu(device: Res<RenderDevice>) {
    if let Err(error) = device.poll(PollType::wait_indefinitely()) {
        fail(error);
    }
}

fn wait_until_drawn(app: &mut App, target: &Handle<Image>) -> Result<()> {
    for _ in 0..STARTUP_FRAMES {
        let picture = read_back(app, target)?;
        if picture.chunks(4).any(|pixel| pixel[..3] != [0; 3]) {
            return Ok(());
        }
    }
    Err("Bevy drew nothing: is the sprite's top-left cell empty?".into())
}

/// Runs frames until one has been copied back, and returns it.
fn read_back(app: &mut App, target: &Handle<Image>) -> Result<Vec<u8>> {
    let (sender, pictures) = mpsc::channel();
    let request = app
        .world_mut()
        .spawn(Readback::texture(target.clone()))
        .observe(move |done: On<ReadbackComplete>| {
            sender.send(done.data.clone()).ok();
        })
        .id();
    for _ in 0..STARTUP_FRAMES {
        app.update();
        if let Ok(picture) = pictures.try_recv() {
            app.world_mut().despawn(request);
            return Ok(picture);
        }
    }
    Err("Bevy did not return the picture".into())
}
