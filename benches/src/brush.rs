//! A stroke of the painter's brush, from the pointer's rays to triangles for the GPU.

use glam::{Mat4, Vec2, Vec3};
use voxcade_voxel::{Mesher, Triangles};
use voxpaint::meshes::BlockMeshes;
use voxpaint::tools::{Drag, Options, Pointer, Tool};
use voxpaint::{Editor, Mode, Ray};

use crate::measure::{best_of, cpu_time, show};
use crate::project::scene;

/// The pointer's moves in a stroke. Each is shown before the next.
const MOVES: u8 = 10;

pub fn run() {
    let [mut small, mut large] = [32, 256].map(Painter::new);
    let [short, long] = best_of(200, [&mut || small.stroke_and_undo(), &mut || large.stroke_and_undo()]);
    show("a stroke of 10 moves in a full 32³ model", short, "");
    show("in a full 256³ model", long, format!("{:.2}× the time", long / short));
}

struct Painter {
    editor: Editor,
    mesher: Mesher,
    meshes: BlockMeshes<usize>,
}

impl Painter {
    fn new(side: u32) -> Self {
        let mut editor = Editor::new(scene([side; 3], |_| 1).into());
        editor.mode = Mode::Erase;
        let mut painter = Self { editor, mesher: Mesher::default(), meshes: BlockMeshes::default() };
        painter.remesh();
        painter
    }

    fn remesh(&mut self) -> usize {
        let document = &self.editor.document;
        let upload = |triangles: &Triangles| Some(triangles.indices.len());
        self.meshes.update(&document.cels[0].cells, None, &document.scene.palette(), &mut self.mesher, upload)
    }

    /// Cuts a groove across the middle of the top, and returns the time that it took.
    fn stroke_and_undo(&mut self) -> f64 {
        let options = Options { size: 3, ..Options::default() };
        let mut drag = Drag { trail: Vec::new(), to_screen: Mat4::IDENTITY, shift: false, command: false };
        let time = cpu_time(|| {
            for step in (0..MOVES).map(f32::from) {
                let ray =
                    Ray { origin: Vec3::new(2.0 * step - 9.5, step - 4.5, 400.0), direction: Vec3::NEG_Z };
                let hit = self.editor.committed().cast(&ray, 0, None);
                drag.trail.push(Pointer { ray, hit, screen: Vec2::ZERO });
                self.editor.revert();
                Tool::Brush.apply(&mut self.editor, &options, &drag).unwrap();
                assert!(self.remesh() > 0);
            }
            self.editor.commit("Brush");
        });
        self.editor.undo();
        self.remesh();
        time
    }
}
