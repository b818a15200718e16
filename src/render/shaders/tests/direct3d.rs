//! The HLSL that wgpu gives to Microsoft's compilers.

use naga::{
    Expression, Function, Literal, Module, ShaderStage, Statement, TypeInner,
    back::{hlsl, pipeline_constants::process_overrides},
    valid::{Capabilities, ModuleInfo, ValidationFlags, Validator},
};

/// Each entry point at each quality, as a module of its own.
fn for_each_pipeline_stage(mut visit: impl FnMut(&str, &Module, &ModuleInfo)) {
    for shader in super::all() {
        let module = naga::front::wgsl::parse_str(shader.source).unwrap();
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
        let info = validator.validate(&module).unwrap();
        for entry in &module.entry_points {
            for quality in [0.0, 1.0, 2.0] {
                let constants = [("QUALITY".to_owned(), quality)].into_iter().collect();
                let chosen = Some((entry.stage, entry.name.as_str()));
                let (module, info) = process_overrides(&module, &info, chosen, &constants).unwrap();
                visit(&format!("{}-{quality}", shader.name), &module, &info);
            }
        }
    }
}

/// Whether `block` samples a texture, other than in a branch that can never be taken.
fn samples(module: &Module, function: &Function, block: &[Statement]) -> bool {
    let within = |block| samples(module, function, block);
    block.iter().any(|statement| match statement {
        Statement::Emit(range) => (range.clone())
            .any(|handle| matches!(function.expressions[handle], Expression::ImageSample { .. })),
        Statement::If {
            condition,
            accept,
            reject,
        } => match function.expressions[*condition] {
            Expression::Literal(Literal::Bool(true)) => within(accept),
            Expression::Literal(Literal::Bool(false)) => within(reject),
            _ => within(accept) || within(reject),
        },
        Statement::Block(body) | Statement::Loop { body, .. } => within(body),
        Statement::Switch { cases, .. } => cases.iter().any(|case| within(&case.body)),
        Statement::Call { function, .. } => {
            let called = &module.functions[*function];
            samples(module, called, &called.body)
        }
        _ => false,
    })
}

/// FXC 10.0.10150 refuses a shader in which one is.
#[test]
fn no_sampler_is_used_only_in_dead_branches() {
    for_each_pipeline_stage(|name, module, _| {
        let mut types =
            (module.global_variables.iter()).map(|(_, global)| &module.types[global.ty]);
        let has_sampler = types.any(|ty| matches!(ty.inner, TypeInner::Sampler { .. }));
        let entry = &module.entry_points[0];
        let is_used = samples(module, &entry.function, &entry.function.body);
        assert_eq!(has_sampler, is_used, "{} in {name}", entry.name);
    });
}

/// Each text once, with the name that `tools/wine/compile-hlsl.c` expects.
fn translations(shader_model: hlsl::ShaderModel) -> Vec<(String, String)> {
    // As in wgpu's DX12 back end, but for the registers' numbers.
    let options = hlsl::Options {
        shader_model,
        special_constants_binding: Some(hlsl::BindTarget {
            register: 9,
            ..Default::default()
        }),
        restrict_indexing: true,
        force_loop_bounding: true,
        ..Default::default()
    };
    let mut all: Vec<(String, String)> = Vec::new();
    for_each_pipeline_stage(|name, module, info| {
        let (mut text, pipeline) = (String::new(), Default::default());
        let mut writer = hlsl::Writer::new(&mut text, &options, &pipeline);
        let mut names = writer.write(module, info, None).unwrap().entry_point_names;
        let stage = match module.entry_points[0].stage {
            ShaderStage::Vertex => "vs",
            _ => "ps",
        };
        let (model, entry) = (shader_model.to_str(), names.remove(0).unwrap());
        if all.iter().all(|(_, other)| *other != text) {
            let name = name.replace('/', "-");
            all.push((format!("{stage}_{model}.{entry}.{name}"), text));
        }
    });
    all
}

#[test]
#[ignore = "scripts/test windows compiles what it writes"]
fn write_every_shader_for_fxc_and_dxc() {
    let folder = std::path::PathBuf::from(std::env::var_os("BOO_HLSL").unwrap());
    for model in [hlsl::ShaderModel::V5_1, hlsl::ShaderModel::V6_0] {
        for (name, text) in translations(model) {
            std::fs::write(folder.join(name), text).unwrap();
        }
    }
}
