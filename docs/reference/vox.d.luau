--- A vector, or a list of three numbers. Z is up.
export type Point = vector | { number }
--- A palette index, or a colour such as "#ff8800".
export type Color = number | string
--- A box of cells.
export type Bounds = {
	--- The lowest cell.
	min: vector,
	--- The highest cell.
	max: vector,
}
--- A filled cell.
export type Voxel = {
	--- In the scene's cells.
	position: vector,
	--- Its palette index.
	color: number,
}

declare vox: {
	--- Chooses what the drawing functions do.
	mode: (mode: "add" | "erase" | "paint") -> (),
	--- Chooses the colour, and returns its index.
	color: (color: Color?) -> number,
	--- Mirrors drawing across a plane, by default the middle of the canvas. With no axis, turns all mirrors off.
	mirror: (axis: ("x" | "y" | "z")?, plane: number?) -> (),
	--- Draws one dab of the brush, by default a ball of size 1.
	brush: ((at: Point, size: number?, shape: ("ball" | "cube")?) -> ())
		& ((atX: number, atY: number, atZ: number, size: number?, shape: ("ball" | "cube")?) -> ()),
	--- Draws a line with the brush.
	line: ((from: Point, to: Point, size: number?, shape: ("ball" | "cube")?) -> ())
		& ((from: Point, toX: number, toY: number, toZ: number, size: number?, shape: ("ball" | "cube")?) -> ())
		& ((fromX: number, fromY: number, fromZ: number, to: Point, size: number?, shape: ("ball" | "cube")?) -> ())
		& ((fromX: number, fromY: number, fromZ: number, toX: number, toY: number, toZ: number, size: number?, shape: ("ball" | "cube")?) -> ()),
	--- Draws a box. Both corner cells are in it.
	box: ((from: Point, to: Point) -> ())
		& ((from: Point, toX: number, toY: number, toZ: number) -> ())
		& ((fromX: number, fromY: number, fromZ: number, to: Point) -> ())
		& ((fromX: number, fromY: number, fromZ: number, toX: number, toY: number, toZ: number) -> ()),
	--- Draws a ball that reaches `radius` cells from its middle cell.
	sphere: ((centre: Point, radius: number) -> ())
		& ((centreX: number, centreY: number, centreZ: number, radius: number) -> ()),
	--- Draws the ellipsoid that fills a box.
	ellipsoid: ((from: Point, to: Point) -> ())
		& ((from: Point, toX: number, toY: number, toZ: number) -> ())
		& ((fromX: number, fromY: number, fromZ: number, to: Point) -> ())
		& ((fromX: number, fromY: number, fromZ: number, toX: number, toY: number, toZ: number) -> ()),
	--- Draws the cylinder that fills a box, by default upright.
	cylinder: ((from: Point, to: Point, axis: ("x" | "y" | "z")?) -> ())
		& ((from: Point, toX: number, toY: number, toZ: number, axis: ("x" | "y" | "z")?) -> ())
		& ((fromX: number, fromY: number, fromZ: number, to: Point, axis: ("x" | "y" | "z")?) -> ())
		& ((fromX: number, fromY: number, fromZ: number, toX: number, toY: number, toZ: number, axis: ("x" | "y" | "z")?) -> ()),
	--- Extrudes the flat stretch of faces around a voxel's face, by default one cell far and only as wide as its colour.
	extrude: ((at: Point, face: "+x" | "-x" | "+y" | "-y" | "+z" | "-z", distance: number?, sameColor: boolean?) -> ())
		& ((atX: number, atY: number, atZ: number, face: "+x" | "-x" | "+y" | "-y" | "+z" | "-z", distance: number?, sameColor: boolean?) -> ()),
	--- Floods from a cell: through empty cells of the canvas to add, else through voxels, by default of its colour.
	fill: ((at: Point, sameColor: boolean?) -> ())
		& ((atX: number, atY: number, atZ: number, sameColor: boolean?) -> ()),
	--- Paints or erases every voxel of a colour. In add mode, coats them on top.
	replace: (index: number) -> (),
	--- Draws the clipboard standing on a cell.
	stamp: ((at: Point) -> ())
		& ((atX: number, atY: number, atZ: number) -> ()),
	--- Sets one cell, whatever the mode and mirrors. Colour 0 empties it.
	set: ((at: Point, color: Color) -> ())
		& ((atX: number, atY: number, atZ: number, color: Color) -> ()),
	--- Returns a cell's colour index, or 0.
	get: ((at: Point) -> number)
		& ((atX: number, atY: number, atZ: number) -> number),
	--- Returns how many voxels the part has.
	count: () -> number,
	--- Returns the box around the part's voxels, or nil if it has none.
	bounds: () -> Bounds?,
	--- Returns the part's voxels.
	voxels: () -> { Voxel },
	--- Adds the voxels in a box to the selection.
	selectBox: ((from: Point, to: Point) -> ())
		& ((from: Point, toX: number, toY: number, toZ: number) -> ())
		& ((fromX: number, fromY: number, fromZ: number, to: Point) -> ())
		& ((fromX: number, fromY: number, fromZ: number, toX: number, toY: number, toZ: number) -> ()),
	--- Adds the voxels of a colour to the selection.
	selectColor: (index: number) -> (),
	--- Adds the voxels that are joined to one to the selection.
	selectRegion: ((at: Point) -> ())
		& ((atX: number, atY: number, atZ: number) -> ()),
	--- Selects what is not selected.
	invertSelection: () -> (),
	--- Selects nothing. The functions below then work on the whole part.
	deselect: () -> (),
	--- Moves the selection.
	move: ((offset: Point) -> ())
		& ((offsetX: number, offsetY: number, offsetZ: number) -> ()),
	--- Turns the selection anticlockwise about its middle, by default one quarter.
	rotate: (axis: "x" | "y" | "z", quarterTurns: number?) -> (),
	--- Flips the selection.
	flip: (axis: "x" | "y" | "z") -> (),
	--- Scales the selection. A factor that is left out is the same as `x`.
	scale: ((x: number, y: number?, z: number?) -> ())
		& ((factors: Point) -> ()),
	--- Removes the selected voxels that cannot be seen.
	hollow: () -> (),
	--- Removes the selection.
	delete: () -> (),
	--- Copies the selection.
	copy: () -> (),
	--- Copies the selection and removes it.
	cut: () -> (),
	--- Pastes where it was copied from, or that far away, and selects it.
	paste: ((offset: Point?) -> ())
		& ((offsetX: number, offsetY: number, offsetZ: number) -> ()),
	--- Resizes the part's canvas.
	resize: ((size: Point) -> ())
		& ((sizeX: number, sizeY: number, sizeZ: number) -> ()),
	--- Shrinks the canvas to the selection, or to the voxels.
	crop: () -> (),
	--- Turns to a part, group or attachment point. `""` is the whole scene.
	part: (name: string) -> (),
	--- Returns the names of all parts, groups and attachment points.
	parts: () -> { string },
	--- Adds an empty part and turns to it.
	addPart: (name: string) -> (),
	--- Renames the part.
	rename: (name: string) -> (),
	--- Puts the part into a new group and turns to the group.
	group: (name: string) -> (),
	--- Moves the part into a group, without moving it in the scene.
	moveInto: (name: string) -> (),
	--- Hides or shows the part.
	hide: (hidden: boolean) -> (),
	--- Locks or unlocks the part.
	lock: (locked: boolean) -> (),
	--- Copies the part and turns to the copy.
	duplicatePart: () -> (),
	--- Merges the part into the one above it.
	mergePart: () -> (),
	--- Removes the part.
	deletePart: () -> (),
	--- Moves the part, with its pivot.
	movePart: ((offset: Point) -> ())
		& ((offsetX: number, offsetY: number, offsetZ: number) -> ()),
	--- Turns the part about its pivot, by default one quarter.
	rotatePart: (axis: "x" | "y" | "z", quarterTurns: number?) -> (),
	--- Mirrors the part about its pivot.
	flipPart: (axis: "x" | "y" | "z") -> (),
	--- Sets the part's pivot, and returns it.
	pivot: ((at: Point?) -> vector)
		& ((atX: number, atY: number, atZ: number) -> vector),
	--- Adds an attachment point beside the part.
	attach: ((name: string, at: Point) -> ())
		& ((name: string, atX: number, atY: number, atZ: number) -> ()),
	--- Turns to a frame, counted from 0, and returns its number.
	frame: (frame: number?) -> number,
	--- Returns how many frames there are.
	frameCount: () -> number,
	--- Adds a copy of the frame after it and turns to the copy.
	addFrame: () -> (),
	--- Removes the frame.
	deleteFrame: () -> (),
	--- Moves the frame to another place.
	moveFrame: (to: number) -> (),
	--- Makes drawing, and moving parts, apply to every frame.
	allFrames: (on: boolean) -> (),
	--- Adds or replaces a clip. By default it loops at 10 frames a second.
	clip: (name: string, first: number, last: number, fps: number?, looping: boolean?) -> (),
	--- Sets a palette entry to a colour such as `"#ff8800"`, and returns the entry's colour.
	palette: (index: number, rgb: string?) -> string,
	--- Sets one side of an entry's material, from 0 to 1.
	material: (index: number, setting: "glow" | "glass" | "metal" | "roughness", amount: number) -> (),
	--- Blends the entries between two.
	ramp: (from: number, to: number) -> (),
	--- Sorts the palette and remaps the voxels.
	sortPalette: (by: "hue" | "brightness" | "use") -> (),
	--- Merges the colours in use down to a number.
	reducePalette: (count: number) -> (),
}
