//! The stage after every reader whose models may have any number of colours and any size.
//!
//! A reader gives a tree of [`Part`]s. [`Part::into_scene`] fits it into a `.vox` scene: `reduce` finds a
//! palette of 255 entries, and `split` cuts what is longer than 256 cells into pieces.
//!
//! ```
//! use pipeline::formats::true_color::{Part, Voxels};
//! use voxcade_voxel::Swatch;
//!
//! let mut rail = Voxels::default();
//! for x in 0..300 {
//!     rail.push([x, 0, 0], Swatch::matt([(x / 2) as u8, (x % 2) as u8, 0]));
//! }
//! let loaded = Part::group("", vec![Part::shape("rail", rail)]).into_scene()?;
//! assert_eq!(loaded.scene.facts().size, [300, 1, 1]);
//! assert_eq!(loaded.notes.len(), 2);
//! # Ok::<(), pipeline::formats::true_color::TooLarge>(())
//! ```

mod reduce;
mod split;
mod voxels;

use std::array::from_fn;

use voxcade_voxel::vox::{self, Loaded, MAX_DEPTH};
use voxcade_voxel::{Cell, MAX_SIDE, Node, Placement, Scene};
pub use voxels::{MAX_RUNS, MAX_VOXELS, Voxels};

pub(super) use reduce::Reduction;
use split::Piece;

/// The most parts, pieces and groups in a scene.
pub const MAX_PARTS: usize = 1 << 16;
/// The furthest that a voxel may be from the origin along an axis. Any two are then within a translation.
pub const MAX_COORDINATE: i32 = vox::MAX_TRANSLATION / 2;

/// Which limit a model is past.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum TooLarge {
    #[error("it has more than the limit of {MAX_VOXELS} voxels")]
    Voxels,
    #[error("it has more than the limit of {MAX_RUNS} runs of like voxels")]
    Runs,
    #[error("it has more than the limit of {MAX_PARTS} parts")]
    Parts,
    #[error("its groups nest deeper than the limit of {}", MAX_DEPTH - 1)]
    Depth,
    #[error("a part lies further from the origin than the limit of {MAX_COORDINATE}")]
    Distance,
}

/// A node before it is fitted into a scene. All coordinates are the scene's: right-handed, with Z up.
#[derive(Debug)]
pub struct Part {
    /// It may be empty.
    pub name: String,
    /// Whether it is left out of a bake, with all beneath it.
    pub is_hidden: bool,
    /// Whether the painter refuses to edit it.
    pub is_locked: bool,
    /// The point that it turns about. That of the root is the model's origin in a game.
    pub pivot: Option<[f32; 3]>,
    content: Content,
}

#[derive(Debug)]
enum Content {
    Shape(Voxels),
    Group(Vec<Part>),
}

impl Part {
    /// A visible part with no pivot.
    pub fn shape(name: impl Into<String>, voxels: Voxels) -> Self {
        Self::new(name.into(), Content::Shape(voxels))
    }

    /// A visible group with no pivot. Where its children overlap, the later one shows.
    pub fn group(name: impl Into<String>, children: Vec<Self>) -> Self {
        Self::new(name.into(), Content::Group(children))
    }

    fn new(name: String, content: Content) -> Self {
        Self { name, is_hidden: false, is_locked: false, pivot: None, content }
    }

    /// The scene that has this as its root, with a note for each way in which it had to be fitted.
    pub fn into_scene(self) -> Result<Loaded, TooLarge> {
        // MagicaVoxel wants a group at the root.
        let root = match self.content {
            Content::Group(_) => self,
            Content::Shape(_) => Self { pivot: self.pivot, ..Self::group("", vec![self]) },
        };
        let mut shapes = Vec::new();
        root.list_shapes(1, &mut shapes)?;
        voxels::check_totals(&shapes)?;
        let reduction = Reduction::of(&shapes);

        let mut scene = Scene { colors: vox::default_colors(), ..Scene::default() };
        for (&swatch, color) in reduction.palette.iter().zip(1..=u8::MAX) {
            scene.colors[usize::from(color)] = [u8::MAX; 4];
            scene.set_swatch(color, swatch);
        }
        let mut fitter = Fitter { scene, reduction: &reduction, nodes: 0, split_parts: 0 };
        fitter.scene.root = fitter.node(root)?;

        let mut notes = Vec::from_iter(reduction.note.clone());
        match fitter.split_parts {
            0 => {}
            1 => notes.push(format!("a part longer than {MAX_SIDE} cells was split into pieces")),
            count => notes.push(format!("{count} parts longer than {MAX_SIDE} cells were split into pieces")),
        }
        Ok(Loaded { scene: fitter.scene, warnings: Vec::new(), notes })
    }

    /// Whether its scene would have every colour as it is.
    pub fn fits_a_palette(&self) -> bool {
        let mut shapes = Vec::new();
        self.list_shapes(0, &mut shapes).is_ok() && Reduction::of(&shapes).note.is_none()
    }

    fn list_shapes<'a>(&'a self, depth: usize, shapes: &mut Vec<&'a Voxels>) -> Result<(), TooLarge> {
        // The pieces of a shape take one more level.
        if depth >= MAX_DEPTH {
            return Err(TooLarge::Depth);
        }
        match &self.content {
            Content::Shape(voxels) => shapes.push(voxels),
            Content::Group(children) => {
                for child in children {
                    child.list_shapes(depth + 1, shapes)?;
                }
            }
        }
        Ok(())
    }
}

/// Turns parts into nodes, and adds their models to a scene.
struct Fitter<'a> {
    scene: Scene,
    reduction: &'a Reduction,
    nodes: usize,
    split_parts: usize,
}

impl Fitter<'_> {
    fn node(&mut self, part: Part) -> Result<Node, TooLarge> {
        let mut node = match part.content {
            Content::Group(children) => {
                let children = children.into_iter().map(|child| self.node(child));
                Node::group(children.collect::<Result<_, _>>()?)
            }
            Content::Shape(voxels) => self.shape(&voxels)?,
        };
        self.count_node()?;
        node.set_name(&part.name);
        node.set_hidden(part.is_hidden);
        node.set_locked(part.is_locked);
        let to_node = node.placement_at(0).inverse();
        let is_near = |pivot: &[f32; 3]| pivot.iter().all(|value| value.abs() <= MAX_COORDINATE as f32);
        node.set_pivot(part.pivot.filter(is_near).map(|pivot| to_node.point(pivot)));
        Ok(node)
    }

    fn shape(&mut self, voxels: &Voxels) -> Result<Node, TooLarge> {
        let mut pieces = split::pieces(voxels, self.reduction)?;
        if pieces.len() == 1 {
            return Ok(self.piece(pieces.remove(0)));
        }
        self.split_parts += 1;
        let mut children = Vec::new();
        for piece in pieces {
            self.count_node()?;
            children.push(self.piece(piece));
        }
        let mut group = Node::group(children);
        group.mark_seamless();
        Ok(group)
    }

    fn piece(&mut self, Piece { corner, model }: Piece) -> Node {
        let middle: Cell = from_fn(|axis| corner[axis] - model.corner()[axis]);
        let mut node = Node::shape(self.scene.models.len());
        node.keys[0].placement = Placement::at(middle);
        self.scene.models.push(model);
        node
    }

    fn count_node(&mut self) -> Result<(), TooLarge> {
        self.nodes += 1;
        if self.nodes > MAX_PARTS { Err(TooLarge::Parts) } else { Ok(()) }
    }
}
