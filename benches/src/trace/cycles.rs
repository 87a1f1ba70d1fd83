//! Hands a scene to Cycles, as the fewest quads that our greedy mesher finds.

use std::path::Path;
use std::process::Command;

use serde_json::json;
use voxcade_trace::glow_strength;
use voxcade_voxel::{Mesher, Swatch};

use super::scenes::{FIELD_OF_VIEW, SIZE, Subject};

pub const SAMPLES: u32 = 64;

pub struct Rendered {
    pub cpu: f64,
    pub wall: f64,
    /// With two seeds.
    pub pictures: [Vec<[f32; 4]>; 2],
}

/// `scripts/bench` names a Python that has Blender.
pub fn render(subject: &Subject, light_tree: bool) -> Rendered {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    write_mesh(subject, folder);
    write_settings(subject, light_tree, folder);
    let mut command = Command::new(std::env::var("BLENDER_PYTHON").expect("BLENDER_PYTHON"));
    let output = command.args(["-c", include_str!("render.py")]).arg(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout).unwrap();
    let (cpu, wall) =
        printed.lines().find_map(|line| line.strip_prefix("seconds ")?.split_once(' ')).unwrap();
    let picture = |name| bytemuck::pod_collect_to_vec(&std::fs::read(folder.join(name)).unwrap());
    Rendered {
        cpu: cpu.parse().unwrap(),
        wall: wall.parse().unwrap(),
        pictures: ["seed0.f32", "seed1.f32"].map(picture),
    }
}

fn write_mesh(subject: &Subject, folder: &Path) {
    let mut mesher = Mesher::default();
    mesher.load_grid(&subject.grid, &subject.palette);
    let quads: Vec<_> = mesher.greedy(false).iter().map(|quad| quad.corners()).collect();
    let corners: Vec<_> = quads.as_flattened().iter().map(|corner| corner.position.map(f32::from)).collect();
    let colors: Vec<u8> = quads.iter().map(|corners| corners[0].color).collect();
    std::fs::write(folder.join("corners.f32"), bytemuck::cast_slice(&corners)).unwrap();
    std::fs::write(folder.join("colors.u8"), colors).unwrap();
}

fn write_settings(subject: &Subject, light_tree: bool, folder: &Path) {
    let camera = &subject.shot.camera;
    let lighting = &subject.shot.lighting;
    let swatch =
        |swatch: &Swatch| json!({"color": swatch.linear(), "glow": glow_strength(*swatch) * lighting.glow});
    let settings = json!({
        "size": SIZE,
        "samples": SAMPLES,
        "threads": rayon::current_num_threads(),
        "lightTree": light_tree,
        "palette": subject.palette.0.iter().map(swatch).collect::<Vec<_>>(),
        "camera": {
            "eye": subject.eye().to_array(),
            "axes": camera.rotation().to_cols_array_2d(),
            "fieldOfView": FIELD_OF_VIEW,
        },
        "sky": lighting.sky.zenith.to_array(),
        "sun": {
            "color": lighting.sun.color.to_array(),
            "strength": lighting.sun.strength,
            "size": lighting.sun.size,
            "direction": lighting.sun.direction(camera.yaw).to_array(),
        },
    });
    std::fs::write(folder.join("scene.json"), settings.to_string()).unwrap();
}
