//! What is being painted. A clone shares nearly everything, so previews and undo work on clones.

mod colors;
mod convert;
mod keys;
mod ray;

use std::sync::Arc;

pub(crate) use keys::{place_always, set_at, shift_frames};
pub use ray::{Hit, Ray};
use voxcade_voxel::{Bounds, Cell, CellMap, Content, Node, Placement, Scene};

/// The way from the root to a node: an index among the children at each level.
pub type NodePath = Vec<usize>;

/// The voxels of one part at one or more frames, in the part's own space. That space never moves as
/// the part grows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cel {
    /// The voxels.
    pub cells: CellMap,
    /// The lowest cell of its canvas: the box that the file gives it, which grows to hold its voxels.
    pub corner: Cell,
    /// The size of the canvas.
    pub size: [u32; 3],
    /// The cel that it began as a copy of, whose meshes it can start from.
    pub copy_of: Option<usize>,
}

impl Cel {
    /// An empty one with this canvas.
    pub fn new(canvas: Bounds) -> Self {
        let mut cel = Self::default();
        cel.set_canvas(canvas);
        cel
    }

    /// Its canvas, which is at least one cell.
    pub fn canvas(&self) -> Bounds {
        Bounds {
            min: self.corner,
            max: std::array::from_fn(|axis| self.corner[axis] + self.size[axis].max(1) as i32 - 1),
        }
    }

    pub(crate) fn set_canvas(&mut self, canvas: Bounds) {
        (self.corner, self.size) = (canvas.min, canvas.size().map(|side| side as u32));
    }
}

/// A scene with its voxels and the selection.
#[derive(Clone, Debug)]
pub struct Document {
    /// Everything but the voxels. It has no models: its shapes refer to `cels`.
    pub scene: Arc<Scene>,
    /// Cels are only ever added, so their indices hold through undo. Unused ones are not saved.
    pub cels: Vec<Arc<Cel>>,
    /// The selected cells of the scene.
    pub selection: CellMap,
    /// Models that the file had and did not show, which are saved all the same.
    pub(crate) spare: Arc<[usize]>,
}

/// A part that is visible at some frame.
#[derive(Clone, Debug)]
pub struct Shown {
    /// Its node.
    pub path: NodePath,
    /// Its cel at that frame.
    pub cel: usize,
    /// From the cel's cells to the scene's.
    pub placement: Placement,
}

impl Default for Document {
    /// One empty part that stands on the ground, and our own palette.
    fn default() -> Self {
        let mut part = Node::shape(0);
        part.set_name("part");
        let scene =
            Scene { root: Node::group(vec![part]), colors: colors::starting_colors(), ..Scene::default() };
        Self {
            scene: Arc::new(scene),
            cels: vec![Arc::new(Cel::new(Self::NEW_CANVAS))],
            selection: CellMap::default(),
            spare: Arc::default(),
        }
    }
}

impl Document {
    /// The canvas of a new document.
    pub const NEW_CANVAS: Bounds = Bounds { min: [-12, -12, 0], max: [11, 11, 11] };

    /// The node at `path`.
    pub fn node(&self, path: &[usize]) -> Option<&Node> {
        path.iter().try_fold(&self.scene.root, |node, &index| node.children().get(index))
    }

    pub(crate) fn scene_mut(&mut self) -> &mut Scene {
        Arc::make_mut(&mut self.scene)
    }

    pub(crate) fn node_mut(&mut self, path: &[usize]) -> Option<&mut Node> {
        path.iter().try_fold(&mut self.scene_mut().root, |node, &index| match &mut node.content {
            Content::Group(children) => children.get_mut(index),
            Content::Shape(_) => None,
        })
    }

    pub(crate) fn children_mut(&mut self, path: &[usize]) -> Option<&mut Vec<Node>> {
        match &mut self.node_mut(path)?.content {
            Content::Group(children) => Some(children),
            Content::Shape(_) => None,
        }
    }

    /// Changes every node.
    pub(crate) fn each_node(&mut self, mut change: impl FnMut(&mut Node)) {
        visit(&mut self.scene_mut().root, &mut change);
    }

    pub(crate) fn add_cel(&mut self, cel: Cel) -> usize {
        self.cels.push(Arc::new(cel));
        self.cels.len() - 1
    }

    pub(crate) fn copy_cel(&mut self, cel: usize) -> usize {
        self.add_cel(Cel { copy_of: Some(cel), ..(*self.cels[cel]).clone() })
    }

    /// The nodes from the root down to `path`.
    pub fn lineage<'a>(&'a self, path: &'a [usize]) -> impl Iterator<Item = &'a Node> {
        (0..=path.len()).map_while(|depth| self.node(&path[..depth]))
    }

    /// From a node's space to the scene's.
    pub fn placement(&self, path: &[usize], frame: u32) -> Placement {
        self.lineage(path).fold(Placement::default(), |parent, node| parent * node.placement_at(frame))
    }

    /// Where a node's pivot is in the scene.
    pub fn pivot(&self, path: &[usize], frame: u32) -> [f32; 3] {
        self.placement(path, frame).point(self.node(path).and_then(Node::pivot).unwrap_or_default())
    }

    /// The path of every node, parents first.
    pub fn paths(&self) -> Vec<NodePath> {
        let (mut paths, mut pending) = (Vec::new(), vec![(NodePath::new(), &self.scene.root)]);
        while let Some((path, node)) = pending.pop() {
            pending.extend(
                node.children()
                    .iter()
                    .enumerate()
                    .rev()
                    .map(|(index, child)| ([&path[..], &[index]].concat(), child)),
            );
            paths.push(path);
        }
        paths
    }

    /// Whether neither a node nor anything above it is hidden.
    pub fn is_visible(&self, path: &[usize]) -> bool {
        !self.lineage(path).any(|node| self.scene.hides(node))
    }

    /// The parts that are visible at `frame`, empty ones too.
    pub fn shown(&self, frame: u32) -> Vec<Shown> {
        let shown = |path: NodePath| {
            let cel = self.node(&path).filter(|node| !node.is_attachment())?.model_at(frame)?;
            self.is_visible(&path).then(|| Shown { placement: self.placement(&path, frame), path, cel })
        };
        self.paths().into_iter().filter_map(shown).collect()
    }

    /// The box around the visible voxels at or beneath `path`.
    pub fn bounds(&self, path: &[usize], frame: u32) -> Option<Bounds> {
        let beneath = self.shown(frame).into_iter().filter(|shown| shown.path.starts_with(path));
        beneath
            .filter_map(|shown| Some(shown.placement.bounds(self.cels[shown.cel].cells.bounds()?)))
            .reduce(Bounds::union)
    }
}

pub(crate) fn visit(node: &mut Node, change: &mut impl FnMut(&mut Node)) {
    change(node);
    if let Content::Group(children) = &mut node.content {
        children.iter_mut().for_each(|child| visit(child, change));
    }
}
