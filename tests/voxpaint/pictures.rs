//! Pictures that become voxels.

use image::RgbaImage;
use voxcade_voxel::Cell;
use voxpaint::files::pictures::{Colors, Import, Reading, import};

use crate::documents::{made, outline, shown};
use crate::painter::Painter;

/// Four by two, and clear but for a red top left and a white bottom right.
fn picture() -> RgbaImage {
    let mut picture = RgbaImage::new(4, 2);
    picture.put_pixel(0, 0, [200, 0, 0, 255].into());
    picture.put_pixel(3, 1, [255; 4].into());
    picture
}

#[test]
fn a_picture_is_flat_a_height_map_or_slices() {
    let cases: [(_, &[(Cell, u8)]); 3] = [
        (Reading::Flat, &[([-2, 0, 0], 200), ([1, -1, 0], 255)]),
        (Reading::HeightMap(2), &[([-2, 0, 0], 200), ([1, -1, 0], 255), ([1, -1, 1], 255)]),
        (Reading::Slices(2), &[([-1, 0, 0], 200), ([0, -1, 1], 255)]),
    ];
    for (reading, expected) in cases {
        let mut editor = made("");
        import(&mut editor, "logo", &picture(), Import::new(reading, Colors::Own)).unwrap();
        let red = |(cell, color): (Cell, u8)| (cell, editor.document.scene.colors[usize::from(color)][0]);
        assert_eq!(shown(&editor.document, 0).iter().map(red).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_picture_of_many_colours_leaves_those_in_use() {
    let mut editor = made("vox.set(0, 0, 5, 255)");
    let used = editor.document.scene.colors[255];
    let colorful = RgbaImage::from_fn(32, 32, |x, y| [8 * x as u8, 8 * y as u8, 7, 255].into());
    import(&mut editor, "photo", &colorful, Import::new(Reading::Flat, Colors::Own)).unwrap();
    assert_eq!((editor.voxels().count(), editor.document.scene.colors[255]), (1024, used));
}

#[test]
fn a_picture_that_does_not_fit_is_refused() {
    for (picture, reading, reason) in [
        (RgbaImage::new(257, 1), Reading::Flat, "at most 256"),
        (RgbaImage::new(2, 2), Reading::Flat, "wholly clear"),
        (picture(), Reading::Slices(3), "does not divide"),
    ] {
        assert!(
            import(&mut made(""), "bad", &picture, Import::new(reading, Colors::Own))
                .unwrap_err()
                .to_string()
                .contains(reason)
        );
    }
}

#[test]
fn the_window_imports_a_picture_as_a_new_part() {
    let mut painter = Painter::with("");
    picture().save(painter.sandbox.path("logo.png")).unwrap();
    painter.keys("Ctrl+I");
    painter.enter_path("logo.png");
    painter.pick("Height map");
    painter.press("Import");
    assert_eq!(outline(painter.app().workspace.editor.committed()), ["part", "logo"]);
    assert_eq!(painter.cells().bounds().unwrap().size(), [4, 2, 16]);
}

#[test]
fn the_palette_changes_only_if_exact_colours_are_asked_for() {
    let mut painter = Painter::with("vox.palette(255, '#123456') vox.palette(7, '#c60202')");
    let palette = |painter: &Painter| painter.app().workspace.editor.committed().scene.colors;
    let before = palette(&painter);
    picture().save(painter.sandbox.path("logo.png")).unwrap();
    painter.drop_file(painter.sandbox.path("logo.png"));
    painter.press("Import");
    assert_eq!((palette(&painter), painter.cells().get([-2, 0, 0])), (before, 7));

    painter.keys("Ctrl+Z");
    painter.drop_file(painter.sandbox.path("logo.png"));
    painter.pick("Exact colours");
    painter.press("Import");
    assert_eq!(palette(&painter)[usize::from(painter.cells().get([-2, 0, 0]))], [200, 0, 0, 255]);
}

#[test]
fn a_picture_is_scaled_and_stands_up_facing_the_front() {
    let mut editor = made("");
    let upright = Import { side: Some(8), is_upright: true, ..Import::new(Reading::Flat, Colors::Own) };
    import(&mut editor, "logo", &picture(), upright).unwrap();
    let cells = shown(&editor.document, 0);
    let top_left = editor.document.scene.colors[usize::from(cells.get([3, 0, 3]))];
    assert_eq!((cells.count(), cells.bounds().unwrap().size(), top_left[0]), (8, [8, 1, 4], 200));

    let mut painter = Painter::with("");
    RgbaImage::from_pixel(1024, 8, [255; 4].into()).save(painter.sandbox.path("wide.png")).unwrap();
    painter.drop_file(painter.sandbox.path("wide.png"));
    painter.press("Import");
    assert_eq!(painter.cells().bounds().unwrap().size(), [256, 2, 1]);
}
