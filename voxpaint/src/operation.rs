//! Edits that have settings. The window shows one while its settings are tried, and then makes it a step.

use std::sync::Arc;

use image::RgbaImage;
use voxcade_voxel::{Bounds, Cell, Face};

use crate::document::Document;
use crate::editor::{Boolean, Edge, Editor, Mode, Refusal, Transform};
use crate::files::pictures::{self, Import};
use crate::script::{Console, Generator, Parameter, Parameters};
use crate::tools::{PatternOptions, SculptKind};

/// Something large that an operation works from. It equals only itself.
pub struct Source<T> {
    pub name: String,
    pub content: Arc<T>,
}

impl<T> Clone for Source<T> {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), content: self.content.clone() }
    }
}

impl<T> PartialEq for Source<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.content, &other.content)
    }
}

#[derive(Clone, PartialEq)]
pub enum Operation {
    /// Of the selection, or the chosen parts.
    Transform(Transform),
    // Of the selection, or the part's voxels.
    Turn {
        axis: usize,
        degrees: f32,
    },
    Scale([f32; 3]),
    Sculpt {
        kind: SculptKind,
        times: u32,
        height: i32,
        seed: i32,
    },
    Pattern {
        options: PatternOptions,
        seed: i32,
    },

    Resize([i32; 3]),
    Reduce(u8),
    Align {
        axis: usize,
        edge: Edge,
    },
    Combine(Boolean),
    /// For X, Y and Z.
    Pivots([Edge; 3]),
    /// With so many frames a second.
    BakeRig(u32),

    // These add a part. `at` is the cell that it stands on.
    Picture {
        picture: Source<RgbaImage>,
        import: Import,
    },
    Place {
        model: Source<Document>,
        at: Cell,
    },
    Generate {
        generator: Generator,
        parameters: Parameters,
        at: Cell,
    },
}

/// What came of an operation, besides the change to the document.
#[derive(Default)]
pub struct Outcome {
    pub problem: Option<String>,
    /// What a generator has asked for.
    pub parameters: Vec<Parameter>,
}

impl Operation {
    /// The name of its undo step.
    pub fn label(&self) -> String {
        let label = match self {
            Self::Transform(_) => "Transform",
            Self::Turn { .. } => "Turn",
            Self::Scale(_) => "Scale",
            Self::Sculpt { kind, .. } => return format!("{kind:?}"),
            Self::Pattern { options, .. } => return format!("{:?}", options.kind),
            Self::Resize(_) => "Resize canvas",
            Self::Reduce(_) => "Reduce colours",
            Self::Align { .. } => "Align",
            Self::Combine(boolean) => return format!("{boolean:?}"),
            Self::Pivots(_) => "Place pivots",
            Self::BakeRig(_) => "Bake to voxel frames",
            Self::Picture { .. } => "Import a picture",
            Self::Place { model, .. } => return format!("Place {}", model.name),
            Self::Generate { generator, .. } => return format!("Generate {}", generator.name),
        };
        label.to_owned()
    }

    pub fn adds_a_part(&self) -> bool {
        matches!(self, Self::Picture { .. } | Self::Place { .. } | Self::Generate { .. })
    }

    pub fn place_mut(&mut self) -> Option<&mut Cell> {
        match self {
            Self::Place { at, .. } | Self::Generate { at, .. } => Some(at),
            _ => None,
        }
    }

    /// Does it to a fork. After a problem, the fork is of no use.
    pub fn apply(&self, fork: &mut Editor, ramp_end: Option<u8>) -> Outcome {
        let result = match *self {
            Self::Transform(transform) => fork.transform(transform),
            Self::Turn { axis, degrees } => fork.transform_selection(Transform::turn_about(axis, degrees)),
            Self::Scale(factors) => fork.scale_selection(factors),
            Self::Sculpt { kind, times, height, seed } => (0..times as i32).try_for_each(|round| {
                fork.sculpt_selection(kind.at([0, 0, height], Face::PosZ, seed.wrapping_add(round)))
            }),
            Self::Pattern { options, seed } => {
                fork.pattern_selection(options.pattern(seed), &fork.ramp_to(ramp_end))
            }
            Self::Resize(size) => fork.resize_canvas(size),
            Self::Reduce(count) => {
                fork.reduce_palette(count.into());
                Ok(())
            }
            Self::Align { axis, edge } => fork.align(axis, edge),
            Self::Combine(boolean) => fork.combine(boolean),
            Self::Pivots(edges) => fork.place_pivots(edges),
            Self::BakeRig(fps) => fork.bake_rig(fps as f32),
            Self::Picture { ref picture, import } => {
                pictures::import(fork, &picture.name, &picture.content, import)
            }
            Self::Place { ref model, at } => fork.place_model(&model.name, &model.content, at),
            Self::Generate { ref generator, ref parameters, at } => {
                let mut console = Console::default();
                console.parameters().given = parameters.given.clone();
                let problem =
                    generate(fork, &mut console, generator, at).err().map(|problem| problem.to_string());
                return Outcome { problem, parameters: std::mem::take(&mut console.parameters().declared) };
            }
        };
        Outcome { problem: result.err().map(|refusal| refusal.to_string()), ..Outcome::default() }
    }
}

/// A generator draws around the origin, in an empty part and with plain tools, and that is then moved.
fn generate(
    fork: &mut Editor,
    console: &mut Console,
    generator: &Generator,
    at: Cell,
) -> Result<(), Box<dyn std::error::Error>> {
    fork.mode = Mode::Add;
    fork.mirror = [None; 3];
    fork.radial = None;
    fork.slice = None;
    fork.all_frames = true;
    let part = fork.transaction("", |fork| {
        fork.add_part_at(&generator.name, [0; 3], Bounds::between([0; 3], [0; 3]))?;
        Ok::<_, Refusal>(fork.part.clone())
    })?;
    console.run(fork, &generator.script_name(), &generator.source()?)?;
    if fork.document.node(&part).is_some() {
        fork.choose(part);
    }
    Ok(fork.move_part(at)?)
}
