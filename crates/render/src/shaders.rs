//! The text of the shaders. Each is the settings, then `shared.wgsl`, then its own file.

use crate::quality::Quality;
use crate::setup::Setup;

pub const SOLIDS: &str = concat!(include_str!("shaders/lighting.wgsl"), include_str!("shaders/solids.wgsl"));
pub const FLATS: &str = include_str!("shaders/flats.wgsl");
pub const SCREEN: &str = include_str!("shaders/screen.wgsl");
const SHARED: &str = include_str!("shaders/shared.wgsl");

pub fn source(own: &str, setup: Setup) -> String {
    let settings = [
        ("OUTPUT_IS_SRGB", setup.output.is_srgb()),
        ("OUTPUT_IS_BGRA", setup.output.remove_srgb_suffix() == wgpu::TextureFormat::Bgra8Unorm),
        ("IS_HDR", setup.is_hdr),
        ("IS_CINEMATIC", setup.style.is_cinematic),
        ("IS_FINE", setup.style.quality == Quality::High),
        ("IS_LOW", setup.style.quality == Quality::Low),
    ];
    let constants = settings.map(|(name, value)| format!("const {name} = {value};\n"));
    constants.concat() + SHARED + own
}

#[cfg(test)]
pub mod tests {
    use voxcade_voxel::Vertex;
    use wgpu::TextureFormat;
    use wgpu::naga::Module;

    use super::*;
    use crate::light_tiles::{MAX_LIGHTS, TILES};
    use crate::quality::Style;

    pub fn every_setup() -> Vec<Setup> {
        let mut setups = Vec::new();
        for quality in [Quality::Low, Quality::Medium, Quality::High] {
            for (is_cinematic, is_hdr) in [(false, false), (true, false), (true, true)] {
                for output in [TextureFormat::Rgba8UnormSrgb, TextureFormat::Bgra8Unorm] {
                    setups.push(Setup { style: Style { quality, is_cinematic }, is_hdr, output });
                }
            }
        }
        setups
    }

    pub fn parse(own: &str, setup: Setup) -> Module {
        let source = source(own, setup);
        let parsed = wgpu::naga::front::wgsl::parse_str(&source);
        parsed.unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)))
    }

    // On Apple's systems wgpu is built without its GLSL writer.
    #[cfg(not(target_vendor = "apple"))]
    #[test]
    fn every_shader_is_valid_and_translates_for_webgl2_with_every_setting() {
        for own in [SOLIDS, FLATS, SCREEN] {
            for setup in every_setup() {
                assert_translates_for_webgl2(&parse(own, setup));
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
    fn the_shader_has_as_many_tiles_and_lights_as_are_filled() {
        assert!(SOLIDS.contains(&format!("const TILES = vec2f({}.0, {}.0);", TILES.x, TILES.y)));
        assert!(SOLIDS.contains(&format!("array<PointLight, {MAX_LIGHTS}>")));
    }

    #[test]
    fn corners_are_shaded_as_the_mesher_shades_them() {
        let light = [0, 1, 2, 3].map(|level| Vertex { position: [0; 3], color: 1, bits: level << 4 }.light());
        let listed = light.map(|share| format!("{share:?}")).join(", ");
        assert!(SOLIDS.contains(&format!("vec4f({listed})")), "solids.wgsl must list {listed}");
    }
}
