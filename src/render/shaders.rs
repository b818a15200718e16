//! The WGSL of each pass. WGSL has no imports, so a shader is its shared parts joined in order.

#[derive(Clone, Copy)]
pub struct Shader {
    pub name: &'static str,
    pub source: &'static str,
}

impl PartialEq for Shader {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

macro_rules! shader {
    ($name:literal $(using $($part:literal),+)?) => {
        Shader {
            name: $name,
            source: concat!(
                shader!(@file "frame"),
                $($(shader!(@file $part),)+)?
                shader!(@file $name),
            ),
        }
    };
    (@file $name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $name, ".wgsl"))
    };
}
pub(super) use shader;

pub const RECORDS: Shader = shader!("records");
pub const SWARM: Shader = shader!("swarm" using "sprites");
pub const SPECKS: Shader = shader!("specks" using "sprites", "swarm");
pub const SEA: Shader = shader!("sea" using "sprites");
pub const SPRITES: Shader = shader!("sprites");
pub const TORCHES: Shader = shader!("torches" using "light_quads", "beam", "torchlight");
pub const LAMPS: Shader = shader!("lamps" using "light_quads");
pub const BOUNCE: Shader = shader!("bounce" using "material", "torchlight");
pub const BLOOM: Shader = shader!("bloom" using "material");
pub const LIGHTING: Shader = shader!("lighting" using "material", "dark", "torchlight");
pub const VIEWS: Shader = shader!("views" using "material", "dark", "torchlight", "lighting");
pub const PARADE: Shader = shader!("parade");
pub const SCREEN: Shader = shader!("screen");

#[cfg(test)]
mod tests {
    mod direct3d;

    use naga::{
        back::{PipelineConstants, glsl, hlsl, msl, pipeline_constants::process_overrides, spv},
        valid::{Capabilities, ValidationFlags, Validator},
    };

    use super::*;

    fn all() -> Vec<Shader> {
        let plain = [
            RECORDS, SWARM, SPECKS, SEA, SPRITES, TORCHES, LAMPS, BOUNCE, BLOOM, LIGHTING, VIEWS,
            PARADE, SCREEN,
        ];
        [&plain[..], &crate::render::fast::shaders::ALL].concat()
    }

    #[test]
    fn no_shader_file_is_left_out() {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders");
        let entries =
            [folder.join("fast"), folder].map(|folder| std::fs::read_dir(folder).unwrap());
        let paths = entries
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path());
        for path in paths.filter(|path| path.is_file()) {
            let source = std::fs::read_to_string(&path).unwrap();
            assert!(
                all().iter().any(|shader| shader.source.contains(&source)),
                "{}",
                path.display()
            );
        }
    }

    /// As close as a machine without them gets to Metal, DX12 and WebGL2.
    #[test]
    fn every_entry_point_translates_to_msl_hlsl_spirv_and_glsl_es() {
        for (shader, quality) in all()
            .into_iter()
            .flat_map(|shader| [0.0, 1.0, 2.0].map(|quality| (shader, quality)))
        {
            let module = naga::front::wgsl::parse_str(shader.source)
                .unwrap_or_else(|error| panic!("{}", error.emit_to_string(shader.source)));
            let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
                .validate(&module)
                .unwrap();
            let names = module
                .overrides
                .iter()
                .filter_map(|(_, constant)| constant.name.clone());
            let constants: PipelineConstants = names.map(|name| (name, quality)).collect();
            for entry in &module.entry_points {
                let context = format!("{} in {}", entry.name, shader.name);
                let (module, info) =
                    process_overrides(&module, &info, Some((entry.stage, &entry.name)), &constants)
                        .expect(&context);

                let options = msl::Options {
                    lang_version: (2, 0),
                    ..Default::default()
                };
                let (_, written) = msl::write_string(&module, &info, &options, &Default::default())
                    .expect(&context);
                assert!(
                    written.entry_point_names.iter().all(Result::is_ok),
                    "{context}"
                );

                let (mut text, options, pipeline) =
                    (String::new(), hlsl::Options::default(), Default::default());
                let written = hlsl::Writer::new(&mut text, &options, &pipeline)
                    .write(&module, &info, None)
                    .expect(&context);
                assert!(
                    written.entry_point_names.iter().all(Result::is_ok),
                    "{context}"
                );

                assert!(
                    !spv::write_vec(&module, &info, &Default::default(), None)
                        .expect(&context)
                        .is_empty()
                );

                let options = glsl::Options {
                    version: glsl::Version::Embedded {
                        version: 300,
                        is_webgl: true,
                    },
                    ..Default::default()
                };
                let pipeline = glsl::PipelineOptions {
                    shader_stage: entry.stage,
                    entry_point: entry.name.clone(),
                    multiview: None,
                };
                let mut text = String::new();
                glsl::Writer::new(
                    &mut text,
                    &module,
                    &info,
                    &options,
                    &pipeline,
                    Default::default(),
                )
                .expect(&context)
                .write()
                .expect(&context);
                assert!(text.starts_with("#version 300 es"), "{context}");
            }
        }
    }
}
