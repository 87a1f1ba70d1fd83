//! The voxel brush.

use voxcade_voxel::{Bounds, Cell};

use super::{Drag, Options, plain, shapes};
use crate::{Editor, Refusal};

pub fn brush(editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
    // A stroke that begins on the model does not spill onto the ground behind it.
    let stays_on_model = drag.start().is_some_and(|start| start.voxel.is_some());
    let (mut path, mut last) = (Vec::<Cell>::new(), None);
    for pointer in &drag.trail {
        let hit = pointer.hit.as_ref().filter(|hit| hit.voxel.is_some() || !stays_on_model);
        let here = hit.map(|hit| (hit.target(editor.mode), hit.face));
        match (std::mem::replace(&mut last, here), here) {
            // Seen from afar, one small step of the pointer crosses several cells. A jump in depth is no such gap.
            (Some((from, old)), Some((to, face)))
                if old == face && from[face.axis()] == to[face.axis()]
                    || Bounds::between(from, from).grown(2).contains(to) =>
            {
                path.extend(shapes::line(from, to).skip(1));
            }
            (_, here) => path.extend(here.map(|(cell, _)| cell)),
        }
    }
    editor.stroke(plain(shapes::swept(path, options.size, options.is_round)))
}
