//! Playing clips: the frames of sprites and models, and the poses and events of rigs.

use voxcade_defs::components::{Animation, PoseLayer};
use voxcade_defs::{EntityId, Name};

use crate::content::{MAX_LAYERS, ModelInfo};
use crate::entities::Entities;
use crate::outbox::Outbox;
use crate::rules::signals;
use crate::time::TICK;

/// An animation's clock starts again after this many seconds, before it loses precision.
const LONGEST: f32 = 100_000.0;

pub fn play(entities: &mut Entities, outbox: &mut Outbox) {
    let Entities { tables, content, .. } = entities;
    let mut events = Vec::new();
    for (id, animation) in tables.animation.iter_mut() {
        let starts = animation.playing.as_ref() != Some(&animation.clip);
        if (starts && animation.playing.is_some()) || animation.time > LONGEST {
            animation.time = 0.0;
        }
        if starts {
            animation.playing = Some(animation.clip.clone());
        }
        let next_time = animation.time + animation.speed * TICK;
        if let Some(renderer) = tables.mesh_renderer.get_mut(id) {
            let model = content.model(&renderer.mesh);
            renderer.frame = model.map_or(0, |info| info.model.frame_at(&animation.clip, animation.time));
            match model.filter(|info| info.has_rig()) {
                Some(info) => advance_pose(&mut renderer.pose, animation, starts, info),
                None => renderer.pose.clear(),
            }
            if let Some(clip) = model.and_then(|info| info.rig_clip(&animation.clip)) {
                for event in clip.events_between(animation.time, next_time) {
                    events.push((id, Name::from(event.name.as_str())));
                }
            }
        }
        if let Some(own) = tables.sprite.get_mut(id) {
            let sprite = content.sprite(&own.sprite);
            own.frame = sprite.map_or(0, |info| info.frame_at(&animation.clip, animation.time));
        }
        animation.time = next_time;
    }
    for (id, name) in events {
        if entities.is_active(id) {
            signal_downwards(entities, outbox, id, &name);
        }
    }
}

/// The last layer is the present clip. Those beneath it play on until it covers them.
fn advance_pose(layers: &mut Vec<PoseLayer>, animation: &Animation, starts: bool, info: &ModelInfo) {
    for layer in layers.iter_mut() {
        layer.time = (layer.time + animation.speed * TICK).min(LONGEST);
    }
    let has_own_layer = !starts && layers.last().is_some_and(|top| top.clip == animation.clip);
    if !has_own_layer {
        layers.push(PoseLayer { clip: animation.clip.clone(), time: 0.0, share: 0.0 });
    }
    let Some(top) = layers.last_mut() else { return };
    top.time = animation.time;
    top.share = if animation.fade > 0.0 { (top.share + TICK / animation.fade).min(1.0) } else { 1.0 };
    let shown = if top.share == 1.0 { 1 } else { MAX_LAYERS };
    layers.drain(..layers.len().saturating_sub(shown));
    if layers.iter().all(|layer| info.rig_clip(&layer.clip).is_none()) {
        layers.clear();
    }
}

fn signal_downwards(entities: &mut Entities, outbox: &mut Outbox, id: EntityId, name: &Name) {
    signals::send(&mut entities.tables, outbox, id, name);
    for child in entities.children(id).to_vec() {
        signal_downwards(entities, outbox, child, name);
    }
}
