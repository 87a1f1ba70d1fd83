//! The document: a tree of nodes, and the cels that they show.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Affine3A;
use voxcade_voxel::{Bounds, CellMap, Node, NodeContent, Placement, Scene};

use super::cel::Cel;
use super::colors::starting_colors;

/// The way from the root to a node: an index among the children at each level.
pub type NodePath = Vec<usize>;

#[derive(Clone, Debug)]
pub struct Document {
    /// Everything but the voxels. It has no models: its shapes refer to `cels`.
    pub scene: Arc<Scene>,
    /// Cels are only ever added, so their indices hold through undo. Unused ones are not saved.
    pub cels: Vec<Arc<Cel>>,
    /// In the scene's cells.
    pub selection: CellMap,
    /// Models that the file had and did not show, which are saved all the same.
    pub(crate) spare_cels: Arc<[usize]>,
}

#[derive(Clone, Debug)]
pub struct VisiblePart {
    pub path: NodePath,
    pub cel: usize,
    /// From the cel's cells to the scene's.
    pub placement: Placement,
    /// From there to where it is seen, once a pose has been applied.
    pub deformation: Affine3A,
}

impl Default for Document {
    /// One empty part that stands on the ground, and our own palette.
    fn default() -> Self {
        let mut part = Node::shape(0);
        part.set_name("part");
        let scene = Scene { root: Node::group(vec![part]), colors: starting_colors(), ..Scene::default() };
        Self {
            scene: Arc::new(scene),
            cels: vec![Arc::new(Cel::empty(Self::NEW_CANVAS))],
            selection: CellMap::default(),
            spare_cels: Arc::default(),
        }
    }
}

impl Document {
    pub const NEW_CANVAS: Bounds = Bounds { min: [-12, -12, 0], max: [11, 11, 11] };

    pub fn node(&self, path: &[usize]) -> Option<&Node> {
        path.iter().try_fold(&self.scene.root, |node, &index| node.children().get(index))
    }

    /// The cel that a node shows at a frame, if it is a part.
    pub fn cel_at(&self, path: &[usize], frame: u32) -> Option<usize> {
        let node = self.node(path)?;
        if node.is_attachment() { None } else { node.model_at(frame) }
    }

    pub(crate) fn scene_mut(&mut self) -> &mut Scene {
        Arc::make_mut(&mut self.scene)
    }

    pub(crate) fn cel_mut(&mut self, cel: usize) -> &mut Cel {
        Arc::make_mut(&mut self.cels[cel])
    }

    pub(crate) fn node_mut(&mut self, path: &[usize]) -> Option<&mut Node> {
        let mut node = &mut self.scene_mut().root;
        for &index in path {
            node = children_of(node)?.get_mut(index)?;
        }
        Some(node)
    }

    /// Only a group has them.
    pub(crate) fn children_mut(&mut self, path: &[usize]) -> Option<&mut Vec<Node>> {
        children_of(self.node_mut(path)?)
    }

    pub(crate) fn each_node(&mut self, mut change: impl FnMut(&mut Node)) {
        visit(&mut self.scene_mut().root, &mut change);
    }

    pub(crate) fn add_cel(&mut self, cel: Cel) -> usize {
        self.cels.push(Arc::new(cel));
        self.cels.len() - 1
    }

    /// The cels that any node has at any frame.
    pub(crate) fn cels_in_use(&self) -> BTreeSet<usize> {
        self.scene.root.descendants().flat_map(Node::shape_keys).map(|key| key.model).collect()
    }

    /// How many parts show each cel at a frame. Parts that show the same one are linked.
    pub fn cel_users(&self, frame: u32) -> Vec<usize> {
        let mut users = vec![0; self.cels.len()];
        for cel in self.scene.root.descendants().filter_map(|node| node.model_at(frame)) {
            users[cel] += 1;
        }
        users
    }

    /// The nodes from the root down to `path`.
    pub fn lineage<'a>(&'a self, path: &'a [usize]) -> impl Iterator<Item = &'a Node> {
        let mut indices = path.iter();
        std::iter::successors(Some(&self.scene.root), move |node| node.children().get(*indices.next()?))
    }

    /// From a node's space to the scene's.
    pub fn placement(&self, path: &[usize], frame: u32) -> Placement {
        self.lineage(path).fold(Placement::default(), |parent, node| parent * node.placement_at(frame))
    }

    /// Where a node's pivot is in the scene.
    pub fn pivot(&self, path: &[usize], frame: u32) -> [f32; 3] {
        let local = self.node(path).and_then(Node::pivot).unwrap_or_default();
        self.placement(path, frame).point(local)
    }

    /// The path of every node, parents first.
    pub fn paths(&self) -> Vec<NodePath> {
        let mut paths = Vec::new();
        let mut pending = vec![(NodePath::new(), &self.scene.root)];
        while let Some((path, node)) = pending.pop() {
            for (index, child) in node.children().iter().enumerate().rev() {
                pending.push(([&path[..], &[index]].concat(), child));
            }
            paths.push(path);
        }
        paths
    }

    /// The first node with this name, parents first.
    pub fn find(&self, name: &str) -> Option<NodePath> {
        let mut path = NodePath::new();
        find_beneath(&self.scene.root, name, &mut path).then_some(path)
    }

    /// Whether neither a node nor anything above it is hidden.
    pub fn is_visible(&self, path: &[usize]) -> bool {
        !self.lineage(path).any(|node| self.scene.hides(node))
    }

    /// Empty ones too.
    pub fn visible_parts(&self, frame: u32) -> Vec<VisiblePart> {
        let mut parts = Vec::new();
        for path in self.paths() {
            if let Some(cel) = self.cel_at(&path, frame)
                && self.is_visible(&path)
            {
                let placement = self.placement(&path, frame);
                parts.push(VisiblePart { path, cel, placement, deformation: Affine3A::IDENTITY });
            }
        }
        parts
    }

    /// The box around the canvases of the visible parts. Of a part that is tipped over, only the voxels count,
    /// since the empty room of its canvas would reach through the ground.
    pub fn stage(&self, frame: u32) -> Bounds {
        let room_of = |part: VisiblePart| {
            let cel = &self.cels[part.cel];
            let stands_upright = part.placement.rotation.apply([0, 0, 1]) == [0, 0, 1];
            let room = if stands_upright { cel.canvas() } else { cel.cells.bounds()? };
            Some(part.placement.bounds(room))
        };
        self.visible_parts(frame)
            .into_iter()
            .filter_map(room_of)
            .reduce(Bounds::union)
            .unwrap_or(Self::NEW_CANVAS)
    }

    /// The box around the visible voxels at or beneath `path`.
    pub fn bounds(&self, path: &[usize], frame: u32) -> Option<Bounds> {
        self.bounds_of(&[path.to_vec()], frame)
    }

    pub fn bounds_of(&self, paths: &[NodePath], frame: u32) -> Option<Bounds> {
        let is_beneath = |part: &VisiblePart| paths.iter().any(|path| part.path.starts_with(path));
        let beneath = self.visible_parts(frame).into_iter().filter(is_beneath);
        let bounds_of = |part: VisiblePart| Some(part.placement.bounds(self.cels[part.cel].cells.bounds()?));
        beneath.filter_map(bounds_of).reduce(Bounds::union)
    }
}

fn children_of(node: &mut Node) -> Option<&mut Vec<Node>> {
    match &mut node.content {
        NodeContent::Group(children) => Some(children),
        NodeContent::Shape(_) => None,
    }
}

/// On success, `path` has been extended to the node that was found.
fn find_beneath(node: &Node, name: &str, path: &mut NodePath) -> bool {
    if node.name() == name {
        return true;
    }
    for (index, child) in node.children().iter().enumerate() {
        path.push(index);
        if find_beneath(child, name, path) {
            return true;
        }
        path.pop();
    }
    false
}

/// Changes a node and all beneath it, parents first.
pub fn visit(node: &mut Node, change: &mut impl FnMut(&mut Node)) {
    change(node);
    for child in children_of(node).into_iter().flatten() {
        visit(child, change);
    }
}
