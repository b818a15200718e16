//! The WGSL of each pass. WGSL has no imports, so a shader is its shared parts joined in order.

#[derive(Clone, Copy)]
pub struct Shader {
    pub name: &'static str,
    pub source: &'static str,
}

macro_rules! shader {
    ($name:literal $(using $($part:literal),+)?) => {
        Shader {
            name: $name,
            source: concat!(
                include_str!("../../shaders/frame.wgsl"),
                $($(include_str!(concat!("../../shaders/", $part, ".wgsl")),)+)?
                include_str!(concat!("../../shaders/", $name, ".wgsl")),
            ),
        }
    };
}

pub const SPRITES: Shader = shader!("sprites");
pub const LAMPS: Shader = shader!("lamps");
pub const BLOOM: Shader = shader!("bloom" using "material");
pub const LIGHTING: Shader = shader!("lighting" using "material", "beam");
pub const SCREEN: Shader = shader!("screen");
