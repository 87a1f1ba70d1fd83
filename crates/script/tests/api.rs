//! One declaration gives a function's dispatch, its Luau type and its row of a reference page.

use voxcade_script::{
    Argument, Arguments, CallError, Datum, LuauType, functions, luau_members, markdown_table, tables, words,
};

#[derive(Default)]
struct Canvas {
    dots: Vec<[f32; 3]>,
}

enum Mode {
    Add,
    Erase,
}
words!(Mode { "add" => Mode::Add, "erase" => Mode::Erase });

/// A vector, or three numbers.
struct Point([f32; 3]);

impl LuauType for Point {
    fn luau_type() -> String {
        "vector".to_owned()
    }
}

impl Argument for Point {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        if let Datum::Vector(_) = arguments.peek() {
            return arguments.read().map(Self);
        }
        let numbers: [f64; 3] = [arguments.read()?, arguments.read()?, arguments.read()?];
        Ok(Self(numbers.map(|number| number as f32)))
    }

    fn forms(name: &str) -> Vec<Vec<String>> {
        let numbers = ["X", "Y", "Z"].map(|axis| format!("{name}{axis}: number"));
        vec![vec![format!("{name}: vector")], numbers.into()]
    }
}

tables!(
    /// What is drawn.
    #[returned]
    pub struct Summary {
        /// How many.
        pub dot_count: usize,
    }
);

functions!(
    type Context = Canvas;

    /// Draws or erases
    /// a dot.
    #[luau = "drawDot"]
    fn draw_dot(canvas: &mut Context, at: Point, draw_mode: Option<Mode>) -> Result<Summary, CallError> {
        match draw_mode {
            None | Some(Mode::Add) => canvas.dots.push(at.0),
            Some(Mode::Erase) => canvas.dots.retain(|dot| *dot != at.0),
        }
        Ok(Summary { dot_count: canvas.dots.len() })
    }

    /// Erases all.
    #[luau = "clear"]
    fn clear(canvas: &mut Context) -> Result<(), CallError> {
        canvas.dots.clear();
        Ok(())
    }
);

#[test]
fn calls_are_dispatched_and_their_arguments_checked() {
    let mut canvas = Canvas::default();
    let mut run = |name: &str, values: &[Datum]| {
        call(&mut canvas, name, &mut Arguments::new(values.to_vec())).map_err(|error| error.to_string())
    };
    let summary = |count: f64| Ok(Datum::Map([("dotCount".to_owned(), count.into())].into()));
    let vector = Datum::Vector([1.0, 2.0, 3.0]);
    assert_eq!(run("drawDot", &[1.0.into(), 2.0.into(), 3.0.into()]), summary(1.0));
    assert_eq!(run("drawDot", &[vector.clone(), "erase".into()]), summary(0.0));
    assert_eq!(
        run("drawDot", &[vector, "paint".into()]),
        Err(r#"expected one of ["add", "erase"], got "paint""#.to_owned())
    );
    assert_eq!(run("drawDot", &[1.0.into()]), Err("expected a finite number, got nil".to_owned()));
    assert_eq!(run("draw_dot", &[]), Err("there is no such function".to_owned()));
}

#[test]
fn the_types_and_the_page_follow_from_the_declarations() {
    let members = r#"	--- Draws or erases a dot.
	drawDot: ((at: vector, drawMode: ("add" | "erase")?) -> Summary)
		& ((atX: number, atY: number, atZ: number, drawMode: ("add" | "erase")?) -> Summary),
	--- Erases all.
	clear: () -> (),
"#;
    assert_eq!(luau_members(SIGNATURES), members);
    let summary = "--- What is drawn.\nexport type Summary = {\n\t--- How many.\n\tdotCount: number,\n}\n";
    assert_eq!(TABLES[0].luau(), summary);
    let row = r#"| `canvas.drawDot(at: vector, drawMode: ("add" \| "erase")?)` | `Summary` | Draws or erases a dot. |"#;
    assert_eq!(markdown_table("canvas", SIGNATURES).lines().nth(2), Some(row));
}
