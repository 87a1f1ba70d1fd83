//! A mesh of a million triangles into voxels, beside Open3D and trimesh.

use std::f32::consts::TAU;
use std::path::Path;
use std::process::Command;

use glam::Vec3;
use pipeline::formats::Format;
use pipeline::formats::polygons::Settings;

use crate::measure::{best_of, cpu_time, show, voxbake};

const SIZE: u32 = 256;
const ALONG: u32 = 1000;
const AROUND: u32 = 500;

/// Each prints the CPU seconds to read the file and to voxelise it, without Python's start, and the voxels.
const OPEN3D: &str = "
import open3d, sys, time
start = time.process_time()
mesh = open3d.io.read_triangle_mesh(sys.argv[1])
read = time.process_time()
pitch = max(mesh.get_max_bound() - mesh.get_min_bound()) / int(sys.argv[2])
grid = open3d.geometry.VoxelGrid.create_from_triangle_mesh(mesh, pitch)
print(read - start, time.process_time() - read, len(grid.get_voxels()))";
const TRIMESH: &str = "
import trimesh, sys, time
start = time.process_time()
mesh = trimesh.load_mesh(sys.argv[1], process=False)
read = time.process_time()
voxels = mesh.voxelized(max(mesh.extents) / int(sys.argv[2])).filled_count
print(read - start, time.process_time() - read, voxels)";
const CONVERT: &str = "
import trimesh, sys
mesh = trimesh.load_mesh(sys.argv[1], process=False)
for extension in sys.argv[2].split():
    mesh.export('ring.' + extension)";

/// A bent and bumpy ring, as binary PLY.
fn ring() -> Vec<u8> {
    let quads = ALONG * AROUND;
    let header = format!(
        "ply\nformat binary_little_endian 1.0\nelement vertex {quads}\nproperty float x\nproperty float y\n\
         property float z\nelement face {}\nproperty list uchar int vertex_indices\nend_header\n",
        2 * quads
    );
    let mut bytes = header.into_bytes();
    let places = || (0..ALONG).flat_map(|along| (0..AROUND).map(move |around| (along, around)));
    for (along, around) in places() {
        let u = along as f32 * TAU / ALONG as f32;
        let v = around as f32 * TAU / AROUND as f32;
        let radius = 0.4 + 0.05 * (9.0 * u).sin() * (7.0 * v).sin();
        let outward = Vec3::new(u.cos(), u.sin(), 0.0) * (1.0 + radius * v.cos());
        let position = outward.with_z(radius * v.sin() + 0.5 * (2.0 * u).sin());
        bytes.extend(position.to_array().map(f32::to_le_bytes).as_flattened());
    }
    for (along, around) in places() {
        let vertex = |(u, v): (u32, u32)| (along + u) % ALONG * AROUND + (around + v) % AROUND;
        let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(vertex);
        for triangle in [[a, b, c], [a, c, d]] {
            bytes.push(3);
            bytes.extend(triangle.map(u32::to_le_bytes).as_flattened());
        }
    }
    bytes
}

/// The numbers that a program prints. `scripts/bench` names a Python that has the peers.
fn python(folder: &Path, program: &str, arguments: [&str; 2]) -> Vec<f64> {
    let mut command = Command::new(std::env::var("PEER_PYTHON").expect("PEER_PYTHON"));
    command.env("OMP_NUM_THREADS", "1");
    let output = command.current_dir(folder).args(["-c", program]).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout).unwrap();
    printed.lines().last().unwrap_or_default().split_whitespace().map(|word| word.parse().unwrap()).collect()
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let bytes = ring();
    std::fs::write(folder.join("ring.ply"), &bytes).unwrap();
    python(folder, CONVERT, ["ring.ply", "glb stl obj"]);
    let size = SIZE.to_string();

    let mesh = Format::of_source("ply").unwrap().read_mesh(&bytes, &mut |_| unreachable!()).unwrap();
    // Threads that share a core count each other's time, so every side gets one.
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let voxelize = |solid| {
        let settings = Settings { size: SIZE, solid, ..Settings::default() };
        one_thread.install(|| mesh.voxelize(settings).unwrap().scene)
    };
    let mut peer_voxels = 0.0;
    let [shell, solid, open3d] = best_of(
        5,
        [&mut || cpu_time(|| voxelize(false)), &mut || cpu_time(|| voxelize(true)), &mut || {
            let printed = python(folder, OPEN3D, ["ring.ply", &size]);
            peer_voxels = printed[2];
            printed[1]
        }],
    );
    let trimesh = python(folder, TRIMESH, ["ring.ply", &size]);
    let voxels = |solid| voxelize(solid).facts().voxels;
    show("trimesh", trimesh[1], format!("{} voxels", trimesh[2]));
    show("Open3D", open3d, format!("{peer_voxels} voxels"));
    show("ours, a shell", shell, format!("{} voxels, {:.1}× as fast", voxels(false), open3d / shell));
    show("ours, a solid", solid, format!("{} voxels", voxels(true)));

    for file in ["ring.ply", "ring.glb", "ring.stl", "ring.obj"] {
        let [ours, open3d] = best_of(
            3,
            [
                &mut || {
                    voxbake(folder, &["-j", "1", "export", file, "--voxelize", &size, "-o", "ring.vox"]).cpu
                },
                &mut || python(folder, OPEN3D, [file, &size])[..2].iter().sum(),
            ],
        );
        show(&format!("Open3D, from {file}"), open3d, "");
        show(&format!("voxbake, from {file} to a .vox"), ours, format!("{:.1}× as fast", open3d / ours));
    }
}
