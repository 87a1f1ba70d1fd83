//! The order, opacity and blending of layers, groups and cels.

use super::chunks::{BACKGROUND, Cel, FLAGS, GROUP, LAYER, Layer, flattened, on};
use crate::art::{BLUE, CLEAR, GREEN, RED};
use crate::aseprite_file::{VISIBLE, file};

const MULTIPLY: u16 = 1;
const LAYER_OPACITY: u8 = 1;
const COMPOSED_GROUPS: u8 = 3;

/// The one pixel of a file of one frame.
fn pixel(flags: u8, layers: &[Layer], cels: &[(Cel, [u8; 4])]) -> [u8; 4] {
    let mut chunks: Vec<_> = layers.iter().map(|layer| layer.chunk()).collect();
    chunks.extend(cels.iter().map(|&(cel, color)| cel.row(&[color])));
    let mut bytes = file([1, 1], &[(100, chunks)]);
    bytes[FLAGS] = flags;
    flattened(bytes)[0][0]
}

#[test]
fn a_z_index_moves_a_cel_past_as_many_layers_and_wins_a_tie() {
    let top = |[red, green, blue]: [i16; 3]| {
        let cels = [(0, red, RED), (1, green, GREEN), (3, blue, BLUE)];
        pixel(
            LAYER_OPACITY,
            &[LAYER; 4],
            &cels.map(|(layer, z_index, color)| (Cel { z_index, ..on(layer) }, color)),
        )
    };
    let orders = [[0, 0, 0], [2, 0, 0], [3, 0, 0], [0, 0, -1], [0, 0, -2], [3, 2, 0]];
    assert_eq!(orders.map(top), [BLUE, BLUE, RED, BLUE, GREEN, RED]);
}

#[test]
fn the_background_stays_behind_and_opaque() {
    let background = Layer { flags: VISIBLE | BACKGROUND, opacity: 0, ..LAYER };
    let sunk = Cel { z_index: -5, ..on(1) };
    assert_eq!(pixel(LAYER_OPACITY, &[background, LAYER], &[(on(0), RED), (sunk, BLUE)]), BLUE);
    assert_eq!(pixel(LAYER_OPACITY, &[background], &[(on(0), RED)]), RED);
}

#[test]
fn a_layers_opacity_counts_only_if_the_header_says_so_and_a_cels_always() {
    let layers = [Layer { opacity: 128, ..LAYER }];
    let cels = [(Cel { opacity: 128, ..on(0) }, RED)];
    assert_eq!([0, LAYER_OPACITY].map(|flags| pixel(flags, &layers, &cels)[3]), [128, 64]);
}

#[test]
fn a_group_is_blended_as_one_layer_only_if_the_header_says_so() {
    let group = Layer { kind: GROUP, ..LAYER };
    let member = Layer { depth: 1, ..LAYER };
    let both = |layers: &[Layer], cels: &[_]| {
        [LAYER_OPACITY, COMPOSED_GROUPS].map(|flags| pixel(flags, layers, cels))
    };

    let faint = [Layer { opacity: 128, ..group }, member, member];
    assert_eq!(both(&faint, &[(on(1), BLUE), (on(2), RED)]), [RED, [255, 0, 0, 128]]);
    let nested = [faint[0], Layer { depth: 1, ..faint[0] }, Layer { depth: 2, ..LAYER }];
    assert_eq!(both(&nested, &[(on(2), RED)]), [RED, [255, 0, 0, 64]]);

    let grey = [128, 128, 128, 255];
    let product = [100, 50, 25, 255];
    let cels = [(on(0), [200, 100, 50, 255]), (on(2), grey)];
    assert_eq!(both(&[LAYER, Layer { blend_mode: MULTIPLY, ..group }, member], &cels), [grey, product]);
    assert_eq!(both(&[LAYER, group, Layer { blend_mode: MULTIPLY, ..member }], &cels), [product, grey]);

    let raised = [(Cel { z_index: 9, ..on(1) }, RED), (on(2), BLUE)];
    assert_eq!(both(&[group, member, LAYER], &raised), [RED, BLUE]);
    assert_eq!(both(&[Layer { flags: 0, ..group }, member], &[(on(1), RED)]), [CLEAR; 2]);
}

#[test]
fn a_linked_cel_has_its_own_place_and_opacity() {
    let first = vec![LAYER.chunk(), Cel { x: -1, ..on(0) }.row(&[RED, GREEN])];
    let second = vec![Cel { x: 1, opacity: 51, ..on(0) }.linked_to(0)];
    let frames = flattened(file([2, 1], &[(100, first), (100, second), (100, Vec::new())]));
    assert_eq!(frames, [[GREEN, CLEAR], [CLEAR, [255, 0, 0, 51]], [CLEAR; 2]]);
}

/// The results are those of the `ah-asefile` crate, which shares no code with ours.
#[test]
fn every_blend_mode_rounds_as_aseprite_does() {
    let backdrop = [[200, 100, 30, 255], [40, 170, 230, 140], CLEAR];
    let source = [[90, 220, 140, 255], [250, 60, 130, 190], [1, 2, 3, 77]];
    let expected: [[[u8; 4]; 2]; 19] = [
        [[90, 220, 140, 255], [216, 78, 146, 226]],
        [[71, 86, 16, 255], [87, 66, 138, 226]],
        [[219, 234, 154, 255], [217, 157, 215, 226]],
        [[184, 173, 33, 255], [109, 118, 207, 226]],
        [[90, 100, 30, 255], [87, 78, 146, 226]],
        [[200, 220, 140, 255], [216, 146, 207, 226]],
        [[255, 255, 67, 255], [219, 177, 223, 226]],
        [[99, 75, 0, 255], [85, 42, 193, 226]],
        [[141, 212, 52, 255], [215, 90, 207, 226]],
        [[187, 143, 35, 255], [122, 127, 207, 226]],
        [[110, 120, 110, 255], [191, 109, 128, 226]],
        [[148, 148, 138, 255], [192, 134, 144, 226]],
        [[14, 184, 80, 255], [219, 87, 154, 226]],
        [[181, 105, 51, 255], [87, 146, 207, 226]],
        [[40, 170, 90, 255], [219, 87, 154, 226]],
        [[249, 149, 79, 255], [80, 138, 200, 226]],
        [[255, 255, 170, 255], [219, 182, 223, 226]],
        [[110, 0, 0, 255], [63, 109, 128, 226]],
        [[255, 116, 55, 255], [87, 197, 223, 226]],
    ];
    for (blend_mode, [opaque, translucent]) in (0..).zip(expected) {
        let upper = Layer { blend_mode, ..LAYER };
        let chunks = vec![LAYER.chunk(), upper.chunk(), on(0).row(&backdrop), on(1).row(&source)];
        assert_eq!(
            flattened(file([3, 1], &[(100, chunks)]))[0],
            [opaque, translucent, source[2]],
            "{blend_mode}"
        );
    }
}
