use glam::{Mat4, vec3};

use super::*;
use crate::frame::Camera;
use crate::mesh_layout::tests::{GLASS, OPAQUE, chequers, row_of};

/// An opaque voxel and a glass one, of 36 indices each.
struct TestMesh {
    serial: u64,
    layout: MeshLayout,
}

impl MeshHandle for TestMesh {
    fn serial(&self) -> u64 {
        self.serial
    }

    fn layout(&self) -> &MeshLayout {
        &self.layout
    }
}

struct TestAtlas {
    serial: u64,
    scale: f32,
}

impl AtlasHandle for TestAtlas {
    fn serial(&self) -> u64 {
        self.serial
    }

    fn scale(&self) -> f32 {
        self.scale
    }
}

fn at(x: f32, y: f32, z: f32) -> Instance {
    Instance::at(Mat4::from_translation(vec3(x, y, z)))
}

/// From the origin along −Z. Shadows fall within 32 of it.
fn culling(has_shadows: bool) -> Culling {
    Culling {
        camera: Frustum::new(&Camera::perspective(Mat4::IDENTITY, 1.5, 1.0, [1.0, 100.0])),
        sun: has_shadows.then(|| Frustum::new(&sun_camera(&Default::default()))),
        heights: f32::NEG_INFINITY..f32::INFINITY,
    }
}

fn batched_by(culling: &Culling, layout: &MeshLayout, instances: &[(u64, Instance)]) -> Batches {
    let meshes: Vec<_> = instances
        .iter()
        .map(|&(serial, instance)| (TestMesh { serial, layout: layout.clone() }, instance))
        .collect();
    let mut batches = Batches::default();
    batches.front.fill_meshes(&meshes, culling, &mut batches.bytes);
    batches
}

fn small_mesh() -> MeshLayout {
    let (triangles, palette) = row_of(&[OPAQUE, 0, GLASS]);
    MeshLayout::sort(&triangles, &palette).unwrap().0
}

/// Batches instances of numbered meshes.
fn batched(instances: &[(u64, Instance)]) -> Batches {
    batched_by(&culling(true), &small_mesh(), instances)
}

fn items<T: Pod>(batches: &Batches, span: &Span) -> Vec<T> {
    let items =
        bytemuck::pod_collect_to_vec(&batches.bytes[span.bytes.start as usize..span.bytes.end as usize]);
    assert_eq!(items.len(), span.count as usize);
    items
}

#[test]
fn a_mesh_is_one_batch_wherever_its_instances_are_in_the_list() {
    let batches = batched(&[
        (7, at(0.0, 0.0, -10.0)),
        (3, at(1.0, 0.0, -10.0)),
        (7, at(2.0, 0.0, -10.0)),
        (3, at(3.0, 0.0, -10.0)),
    ]);
    let places = |batch: &MeshBatch| -> Vec<f32> {
        items::<MeshInstance>(&batches, &batch.span).iter().map(|instance| instance.row_x[3]).collect()
    };
    assert_eq!(batches.front.meshes.iter().map(places).collect::<Vec<_>>(), [[1.0, 3.0], [0.0, 2.0]]);
    assert_eq!(batches.front.meshes.iter().map(|batch| batch.first).collect::<Vec<_>>(), [1, 0]);
}

#[test]
fn a_faded_instance_is_blended_whole_and_casts_no_shadow() {
    let plain = at(0.0, 0.0, -10.0);
    let faded = Instance { tint: [255, 255, 255, 254], ..plain };
    let shadowless = Instance { shadow: false, ..plain };
    let batches = batched(&[(0, faded), (0, plain), (0, shadowless)]);
    let [shadowless, plain, faded] = &batches.front.meshes[..] else {
        panic!("each needs a batch of its own")
    };
    assert!(plain.shadow == (0..36) && !plain.opaque.is_empty() && plain.blended[0] == (36..72));
    assert!(shadowless.shadow.is_empty() && shadowless.opaque == plain.opaque);
    assert!(faded.shadow.is_empty() && faded.opaque.is_empty() && faded.blended[0] == (0..72));
}

#[test]
fn an_instance_out_of_view_is_kept_only_for_its_shadow() {
    let behind = at(0.0, 0.0, 10.0);
    let [batch] = &batched(&[(0, behind)]).front.meshes[..] else { panic!("it has a shadow") };
    assert!(!batch.shadow.is_empty() && batch.opaque.is_empty() && batch.blended.is_empty());
    assert_eq!(batched(&[(0, at(0.0, 0.0, 200.0))]).front.meshes.len(), 0);
    assert_eq!(batched_by(&culling(false), &small_mesh(), &[(0, behind)]).front.meshes.len(), 0);
    assert_eq!(batched(&[(0, Instance { shadow: false, ..behind })]).front.meshes.len(), 0);
}

#[test]
fn only_faces_that_some_instance_turns_to_the_eye_are_drawn() {
    let below = (0, at(0.0, -5.0, -10.0));
    let above = (0, at(0.0, 5.0, -10.0));
    // −Y and −Z come first, with six indices each.
    assert_eq!(batched(&[below]).front.meshes[0].opaque[0], 12..36);
    assert_eq!(batched(&[below, above, below]).front.meshes[0].opaque[0], 0..36);
    assert_eq!(batched(&[below; MAX_FACE_CULLED_INSTANCES]).front.meshes[0].opaque[0], 12..36);
    assert_eq!(batched(&[below; MAX_FACE_CULLED_INSTANCES + 1]).front.meshes[0].opaque[0], 0..36);
}

#[test]
fn without_shadows_a_few_instances_of_a_large_mesh_are_drawn_apart_and_many_together() {
    let (triangles, palette) = chequers();
    let (layout, _) = MeshLayout::sort(&triangles, &palette).unwrap();
    let count = |has_shadows: bool, instances: usize| {
        let instances = vec![(0, at(-30.0, -5.0, -30.0)); instances];
        batched_by(&culling(has_shadows), &layout, &instances).front.meshes.len()
    };
    assert_eq!([count(false, 3), count(false, MAX_CHUNK_CULLED_INSTANCES + 1), count(true, 3)], [3, 1, 1]);
}

#[test]
fn a_mesh_whose_top_is_at_the_top_of_the_backdrop_is_in_that_and_not_in_front() {
    let instances = [(0, at(0.0, -3.0, -10.0)), (1, at(0.0, -2.5, -10.0))];
    let firsts = |heights: Range<f32>| -> Vec<usize> {
        let batches = batched_by(&Culling { heights, ..culling(false) }, &small_mesh(), &instances);
        batches.front.meshes.iter().map(|batch| batch.first).collect()
    };
    assert_eq!([firsts(f32::NEG_INFINITY..-2.0), firsts(-2.0..f32::INFINITY)], [[0], [1]]);
}

#[test]
fn nearer_batches_are_drawn_first() {
    let batches = batched(&[(0, at(0.0, 0.0, -20.0)), (1, at(0.0, 0.0, -30.0)), (2, at(0.0, 0.0, -10.0))]);
    assert_eq!(batches.front.nearest_first().map(|batch| batch.first).collect::<Vec<_>>(), [2, 0, 1]);
}

/// A quad of each atlas and `additive`, whose red tint is its place in the list.
fn quads(list: &[(u64, f32)]) -> Vec<(TestAtlas, Quad)> {
    let quad = |(&(serial, additive), place)| {
        (TestAtlas { serial, scale: 1.0 }, Quad { tint: [place, 0, 0, 0], additive, ..Quad::zeroed() })
    };
    list.iter().zip(0..).map(quad).collect()
}

fn places(batches: &Batches, list: &[QuadBatch]) -> Vec<Vec<u8>> {
    let of_batch =
        |batch: &QuadBatch| items::<Quad>(batches, &batch.span).iter().map(|quad| quad.tint[0]).collect();
    list.iter().map(of_batch).collect()
}

#[test]
fn sprites_are_drawn_additive_first_and_then_by_atlas() {
    let mut batches = Batches::default();
    batches.front.fill_sprites(
        &quads(&[(1, 0.0), (0, 0.0), (1, 1.0), (1, 0.0), (0, 0.0)]),
        &culling(true),
        None,
        &mut batches.bytes,
    );
    assert_eq!(places(&batches, &batches.front.sprites), [vec![2], vec![1, 4], vec![0, 3]]);
}

#[test]
fn the_overlay_keeps_its_order() {
    let mut batches = Batches::default();
    batches.front.fill_overlay(&quads(&[(1, 0.0), (1, 1.0), (0, 0.0), (1, 0.0)]), &mut batches.bytes);
    assert_eq!(places(&batches, &batches.front.overlay), [vec![0, 1], vec![2], vec![3]]);
}

#[test]
fn a_quad_of_a_shrunken_atlas_is_cut_from_the_same_part_of_it() {
    let quad = Quad { source: [2.0, 4.0, 6.0, 8.0], ..Quad::zeroed() };
    let mut batches = Batches::default();
    batches.front.fill_overlay(&[(TestAtlas { serial: 0, scale: 0.5 }, quad)], &mut batches.bytes);
    assert_eq!(items::<Quad>(&batches, &batches.front.overlay[0].span)[0].source, [1.0, 2.0, 3.0, 4.0]);
}

#[test]
fn nothing_is_left_of_the_frame_before() {
    let mut batches = batched(&[(0, at(0.0, 0.0, -10.0))]);
    batches.front.fill_sprites(&quads(&[(0, 0.0)]), &culling(true), None, &mut batches.bytes);
    batches.front.fill_overlay(&quads(&[(0, 0.0)]), &mut batches.bytes);
    batches.fill(&Frame::default(), true, Plan::None, None);
    assert!(batches.bytes.is_empty() && batches.front.sprites.is_empty() && batches.front.overlay.is_empty());
    assert_eq!(batches.front.nearest_first().count(), 0);
}
