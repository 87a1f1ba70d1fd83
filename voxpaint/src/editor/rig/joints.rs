//! Making one part carry another, and undoing that.

use voxcade_voxel::{Node, NodeContent, Track};

use crate::document::{NodePath, set_body};
use crate::editor::budget::text_bytes;
use crate::editor::refusal::Refusal;
use crate::editor::state::Editor;

fn joint_name(part: &str) -> String {
    format!("{part} joint").trim_start().to_owned()
}

fn move_tracks(from: &mut Node, to: &mut Node) {
    for (clip, track) in from.tracks() {
        to.set_track(&clip, &track);
        from.set_track(&clip, &Track::default());
    }
}

impl Editor {
    /// Makes the chosen nodes follow a part or a group. They stay where they rest.
    pub fn parent_to(&mut self, parent: &[usize]) -> Result<(), Refusal> {
        self.check_all_unlocked()?;
        let parent = self.document.joint_of(parent).to_vec();
        if self.chosen().iter().any(|member| parent.starts_with(member)) {
            return Err(Refusal::GroupIntoItself);
        }
        if self.document.node(&parent).is_some_and(|node| matches!(node.content, NodeContent::Shape(_))) {
            self.in_part(parent.clone(), Self::make_joint)?;
        }
        self.move_chosen_into(parent, usize::MAX)
    }

    /// Makes the other chosen nodes follow the one that was chosen last.
    pub fn parent_to_last_chosen(&mut self) -> Result<(), Refusal> {
        let parent = self.others.pop().ok_or(Refusal::NothingToParent)?;
        self.parent_to(&parent)
    }

    /// Puts the present part into a group that takes over its keys.
    fn make_joint(&mut self) -> Result<(), Refusal> {
        self.check_unlocked()?;
        self.charge_tracks(&self.part)?;
        self.wrap_node(&joint_name(self.document.bone_name(&self.part)))?;
        let Some(mut body) = self.document.children_mut(&self.part).and_then(Vec::pop) else { return Ok(()) };
        set_body(&mut body, true);
        self.edit_node(|joint| {
            move_tracks(&mut body, joint);
            joint.content = NodeContent::Group(vec![body]);
        });
        Ok(())
    }

    /// Takes everything out of the present group, and removes it. A joint's keys go back to its part.
    pub fn ungroup(&mut self) -> Result<(), Refusal> {
        self.check_unlocked()?;
        let group = self.bone();
        let (&index, parent) = group.split_last().ok_or(Refusal::WholeScene)?;
        let count = self.document.children_mut(&group).ok_or(Refusal::NothingToUngroup)?.len();
        let members: Vec<NodePath> = (0..count).map(|child| [&group[..], &[child]].concat()).collect();
        if members.iter().any(|member| self.document.node(member).is_some_and(Node::locked)) {
            return Err(Refusal::Locked);
        }
        self.charge_tracks(&group)?;
        let tracks = self.document.node(&group).map(Node::tracks).unwrap_or_default();
        match self.document.body_of(&group).and_then(|body| self.document.node_mut(&body)) {
            Some(body) => {
                set_body(body, false);
                for (clip, track) in &tracks {
                    body.set_track(clip, track);
                }
            }
            None if !tracks.is_empty() => self.notice = Some("The group's keys went with it."),
            None => {}
        }
        self.gather(members, parent, index + 1)?;
        self.delete_others(vec![group.clone()])?;
        self.choose_all((index..index + count).map(|place| [parent, &[place]].concat()).collect());
        Ok(())
    }

    /// A part's joint is named after it, unless the artist has named that.
    pub fn rename(&mut self, path: &[usize], name: &str) -> Result<(), Refusal> {
        let old_name = self.document.node(path).map_or("", Node::name).to_owned();
        self.budget.resize(text_bytes(&old_name), text_bytes(name))?;
        let joint = self.document.joint_of(path);
        if joint != path
            && let Some(joint) = self.document.node_mut(joint)
            && joint.name().starts_with(&joint_name(&old_name))
        {
            self.budget.resize(text_bytes(joint.name()), text_bytes(name))?;
            joint.set_name(&joint_name(name));
        }
        if let Some(node) = self.document.node_mut(path) {
            node.set_name(name);
        }
        Ok(())
    }
}
