//! The text of the shaders. Each is the settings, then `shared.wgsl`, then its own file.

use wgpu::TextureFormat;

use crate::quality::Quality;

pub const SOLIDS: &str = include_str!("shaders/solids.wgsl");
pub const FLATS: &str = include_str!("shaders/flats.wgsl");
pub const GLOW: &str = include_str!("shaders/glow.wgsl");
const SHARED: &str = include_str!("shaders/shared.wgsl");

pub fn source(own: &str, output: TextureFormat, quality: Quality) -> String {
    let settings = [
        ("OUTPUT_IS_SRGB", output.is_srgb()),
        ("IS_FINE", quality == Quality::High),
        ("IS_PLAIN", quality == Quality::Plain),
    ];
    let constants = settings.map(|(name, value)| format!("const {name} = {value};\n"));
    constants.concat() + SHARED + own
}

#[cfg(test)]
pub mod tests {
    use voxcade_voxel::Vertex;
    use wgpu::naga::Module;

    use super::*;

    pub fn parse(own: &str, output: TextureFormat, quality: Quality) -> Module {
        let source = source(own, output, quality);
        let parsed = wgpu::naga::front::wgsl::parse_str(&source);
        parsed.unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)))
    }

    // On Apple's systems wgpu is built without its GLSL writer.
    #[cfg(not(target_vendor = "apple"))]
    #[test]
    fn every_shader_is_valid_and_translates_for_webgl2_with_every_setting() {
        for own in [SOLIDS, FLATS, GLOW] {
            for quality in [Quality::Plain, Quality::Low, Quality::High] {
                for output in [TextureFormat::Rgba8UnormSrgb, TextureFormat::Bgra8Unorm] {
                    assert_translates_for_webgl2(&parse(own, output, quality));
                }
            }
        }
    }

    #[cfg(not(target_vendor = "apple"))]
    fn assert_translates_for_webgl2(module: &Module) {
        use wgpu::naga::back::glsl;
        use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};

        let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(module).unwrap();
        let version = glsl::Version::Embedded { version: 300, is_webgl: true };
        let options = glsl::Options { version, ..Default::default() };
        assert!(!module.entry_points.is_empty());
        for entry in &module.entry_points {
            let stage = glsl::PipelineOptions {
                shader_stage: entry.stage,
                entry_point: entry.name.clone(),
                multiview: None,
            };
            let mut text = String::new();
            let writer = glsl::Writer::new(&mut text, module, &info, &options, &stage, Default::default());
            writer.unwrap().write().unwrap();
            assert!(text.starts_with("#version 300 es"), "{}", entry.name);
            assert!(!text.contains("#extension"), "{} needs an extension", entry.name);
        }
    }

    #[test]
    fn corners_are_shaded_as_the_mesher_shades_them() {
        let light = [0, 1, 2, 3].map(|level| Vertex { position: [0; 3], color: 1, bits: level << 4 }.light());
        let listed = light.map(|share| format!("{share:?}")).join(", ");
        assert!(SOLIDS.contains(&format!("vec4f({listed})")), "solids.wgsl must list {listed}");
    }
}
