//! Strokes of the painter's brushes, from the pointer's rays to triangles for the GPU.

use glam::{Mat4, Vec2, Vec3};
use voxcade_voxel::{Mesher, Triangles};
use voxpaint::meshes::BlockMeshes;
use voxpaint::tools::{Drag, Options, PatternKind, Pointer, SculptKind, Tool};
use voxpaint::{Editor, Mode, Ray};

use crate::measure::{best_of, cpu_time, show};
use crate::project::scene;

/// The pointer's moves in a stroke. Each is shown before the next.
const MOVES: u8 = 10;

struct Case {
    name: &'static str,
    tool: Tool,
    options: Options,
    /// Whether the whole model is selected, and masks the stroke.
    is_masked: bool,
}

fn cases() -> Vec<Case> {
    let plain = Options { size: 3, ..Options::default() };
    let case =
        |name, tool, options: &Options, is_masked| Case { name, tool, options: options.clone(), is_masked };
    let sculpting = |sculpt| Options { sculpt, ..plain.clone() };
    let mut shading = plain.clone();
    shading.pattern.kind = PatternKind::Shade;
    shading.ramp_end = Some(140);
    vec![
        case("erase", Tool::Brush, &plain, false),
        case("erase through a mask", Tool::Brush, &plain, true),
        case("deflate", Tool::Sculpt, &sculpting(SculptKind::Deflate), false),
        case("roughen through a mask", Tool::Sculpt, &sculpting(SculptKind::Roughen), true),
        case("smooth", Tool::Sculpt, &sculpting(SculptKind::Smooth), false),
        case("shade through a mask", Tool::Pattern, &shading, true),
    ]
}

pub fn run() {
    let [mut small, mut large] = [32, 256].map(Painter::new);
    for case in cases() {
        small.mask(case.is_masked);
        large.mask(case.is_masked);
        let [short, long] =
            best_of(100, [&mut || small.stroke_and_undo(&case), &mut || large.stroke_and_undo(&case)]);
        show(&format!("{}, 32³", case.name), short, "");
        show("the same, 256³", long, format!("{:.2}× the time", long / short));
    }
}

struct Painter {
    editor: Editor,
    mesher: Mesher,
    meshes: BlockMeshes<usize>,
    selection_meshes: BlockMeshes<usize>,
}

impl Painter {
    /// A solid model, whose top has studs to smooth away and room to grow into.
    fn new(side: u32) -> Self {
        let mut editor = Editor::new(scene([side; 3], |_| 1).into());
        editor.mode = Mode::Erase;
        editor.is_masked = true;
        editor.crosses_parts = true;
        let top = editor.document.bounds(&[], 0).unwrap().max[2];
        let is_cut = |[x, y, z]: [i32; 3], _| z == top || z == top - 1 && (x % 3 != 0 || y % 3 != 0);
        editor.draw(editor.cells_where(is_cut)).unwrap();
        editor.commit("Studs");
        Self {
            editor,
            mesher: Mesher::default(),
            meshes: BlockMeshes::default(),
            selection_meshes: BlockMeshes::default(),
        }
    }

    fn mask(&mut self, is_masked: bool) {
        self.editor.deselect();
        if is_masked {
            self.editor.invert_selection();
        }
        self.editor.commit("Select");
        self.remesh();
    }

    fn remesh(&mut self) -> usize {
        let document = &self.editor.document;
        let palette = document.scene.palette();
        let upload = |triangles: &Triangles| Some(triangles.indices.len());
        self.selection_meshes.update(&document.selection, None, &palette, &mut self.mesher, upload);
        self.meshes.update(&document.cels[0].cells, None, &palette, &mut self.mesher, upload)
    }

    /// Goes across the middle of the top, and returns the time that it took.
    fn stroke_and_undo(&mut self, case: &Case) -> f64 {
        let mut drag = Drag {
            trail: Vec::new(),
            to_screen: Mat4::IDENTITY,
            shift: false,
            command: false,
            preview_box: None,
        };
        let mut renewed = 0;
        let time = cpu_time(|| {
            for step in (0..MOVES).map(f32::from) {
                let ray =
                    Ray { origin: Vec3::new(2.0 * step - 9.5, step - 4.5, 400.0), direction: Vec3::NEG_Z };
                let hit = self.editor.committed().cast(&ray, 0, None);
                drag.trail.push(Pointer { ray, hit, screen: Vec2::ZERO });
                self.editor.revert();
                case.tool.apply(&mut self.editor, &case.options, &drag).unwrap();
                renewed += self.remesh();
            }
            self.editor.commit("Brush");
        });
        assert!(renewed >= usize::from(MOVES) / 2, "{} changed too little", case.name);
        self.editor.undo();
        self.remesh();
        time
    }
}
