//! Measures the tree that a file's nodes would make, without making it. Each node is visited once, however
//! often it is used, so a graph that explodes is refused at once.

use std::collections::HashMap;

use dot_vox::{Dict, SceneNode};

use super::chunk::Site;
use super::{Error, MAX_DEPTH, MAX_NODES, MAX_VOXELS};
use crate::Model;

/// A bound on the keys and text that shared nodes may copy into the tree.
const MAX_COPIED_BYTES: u64 = 256 << 20;

pub(super) type ById<'a> = HashMap<u32, (&'a SceneNode, Site)>;

/// What a node and all beneath it come to.
#[derive(Clone, Copy, Default)]
struct Extent {
    depth: usize,
    nodes: u64,
    voxels: u64,
    copied_bytes: u64,
}

/// Refuses cycles, dangling ids and trees that are past a limit.
pub(super) fn check(by_id: &ById, models: &[Model], root: u32) -> Result<(), Error> {
    Survey { by_id, models, extents: HashMap::new() }.node(root, by_id[&root].1, 0).map(drop)
}

struct Survey<'a> {
    by_id: &'a ById<'a>,
    models: &'a [Model],
    /// None for a node that is still being measured.
    extents: HashMap<u32, Option<Extent>>,
}

fn copied<'a>(own: &'a Dict, keys: impl Iterator<Item = &'a Dict>) -> u64 {
    let size = |dict: &Dict| 64 + dict.iter().map(|(key, value)| 64 + key.len() + value.len()).sum::<usize>();
    keys.chain([own]).map(|dict| size(dict) as u64).sum()
}

impl Survey<'_> {
    /// Node `id`, which the chunk at `from` refers to, with `above` nodes above it.
    fn node(&mut self, id: u32, from: Site, above: usize) -> Result<Extent, Error> {
        let wrong = |why: &str| from.error(format!("it refers to node {id}, which {why}"));
        let &(source, site) = self.by_id.get(&id).ok_or_else(|| wrong("does not exist"))?;
        let known = self.extents.get(&id).copied();
        let known = known
            .map(|extent| extent.ok_or_else(|| wrong("is its own ancestor: the scene graph has a cycle")))
            .transpose()?;
        // A level of the tree is a transform and a group.
        if above + known.map_or(1, |extent| extent.depth) > 2 * MAX_DEPTH {
            return Err(site.error(format!("nodes nest deeper than the limit of {MAX_DEPTH}")));
        } else if let Some(extent) = known {
            return Ok(extent);
        }
        self.extents.insert(id, None);
        let (mut extent, children) = own_extent(source, site, self.models)?;
        for &child in children {
            let inner = self.node(child, site, above + 1)?;
            extent.depth = extent.depth.max(inner.depth + 1);
            extent.nodes += inner.nodes;
            extent.voxels += inner.voxels;
            extent.copied_bytes += inner.copied_bytes;
        }
        extent.within_limits().map_err(|cause| site.error(cause))?;
        self.extents.insert(id, Some(extent));
        Ok(extent)
    }
}

/// A node's extent without its children, and those.
fn own_extent<'a>(node: &'a SceneNode, site: Site, models: &[Model]) -> Result<(Extent, &'a [u32]), Error> {
    let own = |copied_bytes: u64| Extent { depth: 1, nodes: 1, voxels: 0, copied_bytes };
    Ok(match node {
        SceneNode::Transform { attributes, frames, child, .. } => (
            own(copied(attributes, frames.iter().map(|frame| &frame.attributes))),
            std::slice::from_ref(child),
        ),
        SceneNode::Group { attributes, children } => (own(copied(attributes, [].into_iter())), children),
        SceneNode::Shape { attributes, models: shown } => {
            let mut extent = own(copied(attributes, shown.iter().map(|key| &key.attributes)));
            for model in shown.iter().map(|key| key.model_id as usize) {
                let missing =
                    || site.error(format!("it refers to model {model}, but the file has {}", models.len()));
                extent.voxels += models.get(model).ok_or_else(missing)?.voxels.len() as u64;
            }
            (extent, &[])
        }
    })
}

impl Extent {
    fn within_limits(self) -> Result<(), String> {
        if self.nodes > 2 * MAX_NODES as u64 {
            Err(format!("the scene graph expands past the limit of {MAX_NODES} nodes"))
        } else if self.copied_bytes > MAX_COPIED_BYTES {
            Err(format!(
                "the scene graph expands past the limit of {} MiB of keys and text",
                MAX_COPIED_BYTES >> 20
            ))
        } else if self.voxels > MAX_VOXELS {
            Err(format!("the scene shows more than the limit of {MAX_VOXELS} voxels"))
        } else {
            Ok(())
        }
    }
}
