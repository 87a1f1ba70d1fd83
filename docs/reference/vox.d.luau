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
--- What `vox.key` sets. Each is a change from the rest pose, along the scene's axes.
export type KeyValues = {
	--- In cells.
	position: Point?,
	--- Degrees about X, then Y, then Z, around the pivot.
	rotation: Point?,
	--- From 0 to 1000, around the pivot.
	scale: (Point | number)?,
	--- The way to the next key: by default `"linear"`. Alone, it changes the keys that are there.
	ease: ("linear" | "step" | "easeIn" | "easeOut" | "easeInOut")?,
}
--- One key of one channel.
export type Key = {
	--- In seconds.
	time: number,
	--- `"position"`, `"rotation"` or `"scale"`.
	channel: string,
	--- For X, Y and Z.
	value: vector,
	--- The way to the next key.
	ease: string,
}
--- A named moment of a clip.
export type ClipEvent = {
	--- In seconds.
	time: number,
	--- In the game, the signal that it sends.
	name: string,
}

declare vox: {
	--- Chooses what the drawing functions do.
	mode: (mode: "add" | "erase" | "paint") -> (),
	--- Chooses the colour, and returns its index.
	color: (color: Color?) -> number,
	--- Mirrors drawing across a plane, by default the middle of the canvas. With no axis, turns all mirrors off.
	mirror: (axis: ("x" | "y" | "z")?, plane: number?) -> (),
	--- Repeats drawing so many times around an axis, by default an upright one through the middle of the canvas. With no count, stops.
	radial: ((count: number?, axis: ("x" | "y" | "z")?, centre: Point?) -> ())
		& ((count: number?, axis: ("x" | "y" | "z")?, centreX: number, centreY: number, centreZ: number) -> ()),
	--- Makes a selection mask drawing, which it does not at first. Adding then fills only cells that touch a selected voxel.
	mask: (on: boolean) -> (),
	--- Makes painting and erasing go on into the other parts, until the script ends.
	allParts: (on: boolean) -> (),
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
	--- Adds the flat stretch of faces around a voxel's face to the selection, by default whatever its colours.
	selectFace: ((at: Point, face: "+x" | "-x" | "+y" | "-y" | "+z" | "-z", sameColor: boolean?) -> ())
		& ((atX: number, atY: number, atZ: number, face: "+x" | "-x" | "+y" | "-y" | "+z" | "-z", sameColor: boolean?) -> ()),
	--- Adds the voxels to the selection whose middles lie within an outline, as seen along an axis.
	selectLasso: (axis: "x" | "y" | "z", ...Point) -> (),
	--- Adds the voxels that touch the selection to it.
	growSelection: () -> (),
	--- Takes the voxels that touch an unselected one out of the selection.
	shrinkSelection: () -> (),
	--- Selects what is not selected.
	invertSelection: () -> (),
	--- Selects nothing. The functions below then work on the whole part.
	deselect: () -> (),
	--- Moves the selection.
	move: ((offset: Point) -> ())
		& ((offsetX: number, offsetY: number, offsetZ: number) -> ()),
	--- Turns the selection anticlockwise about its middle, by default one quarter.
	rotate: (axis: "x" | "y" | "z", quarterTurns: number?) -> (),
	--- Turns the selection anticlockwise about its middle, by any angle.
	turn: (axis: "x" | "y" | "z", degrees: number) -> (),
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
	--- Rounds edges off and fills creases, once. Rods and walls that are one cell thick stay.
	smooth: () -> (),
	--- Adds a layer, in the colours beneath it.
	inflate: () -> (),
	--- Takes a layer off.
	deflate: () -> (),
	--- Cuts down and builds up to the plane of a cell's face.
	flatten: ((at: Point, face: "+x" | "-x" | "+y" | "-y" | "+z" | "-z") -> ())
		& ((atX: number, atY: number, atZ: number, face: "+x" | "-x" | "+y" | "-y" | "+z" | "-z") -> ()),
	--- Makes bumps and dents.
	roughen: (seed: number?) -> (),
	--- Colours from one cell to another with the palette entries from `first` to `last`.
	gradient: ((from: Point, to: Point, first: number, last: number, dithered: boolean?) -> ())
		& ((from: Point, toX: number, toY: number, toZ: number, first: number, last: number, dithered: boolean?) -> ())
		& ((fromX: number, fromY: number, fromZ: number, to: Point, first: number, last: number, dithered: boolean?) -> ())
		& ((fromX: number, fromY: number, fromZ: number, toX: number, toY: number, toZ: number, first: number, last: number, dithered: boolean?) -> ()),
	--- Paints a share of the voxels in an even pattern. At 0.5 that is a checkerboard.
	dither: (amount: number) -> (),
	--- Colours in patches of the entries from `first` to `last`, by default 3 cells wide.
	noise: (first: number, last: number, size: number?, seed: number?) -> (),
	--- Paints or erases a random share of the surface. In add mode, it puts voxels on top of that.
	scatter: (amount: number, seed: number?) -> (),
	--- Colours the surface with the entries from `open`, at its edges, to `buried`, in its creases.
	shade: (open: number, buried: number) -> (),
	--- Draws text that starts at a cell, with capitals `height` cells high. It is read from `side`, by default `"-y"`: upright, and running along +X. It reaches `depth` cells away from the reader.
	text: ((text: string, at: Point, height: number, depth: number?, side: ("+x" | "-x" | "+y" | "-y" | "+z" | "-z")?) -> ())
		& ((text: string, atX: number, atY: number, atZ: number, height: number, depth: number?, side: ("+x" | "-x" | "+y" | "-y" | "+z" | "-z")?) -> ()),
	--- Chooses a TTF or OTF file in the script's folder or below it, or with no path the built-in font.
	font: (path: string?) -> (),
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
	--- Takes everything out of the group, or frees what the part carries, and chooses all of that.
	ungroup: () -> (),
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
	--- Turns the part about its pivot by any angle. Unless that is quarter turns, its voxels are made anew.
	turnPart: (axis: "x" | "y" | "z", degrees: number) -> (),
	--- Scales the part's voxels about its pivot.
	scalePart: ((x: number, y: number?, z: number?) -> ())
		& ((factors: Point) -> ()),
	--- Mirrors the part about its pivot.
	flipPart: (axis: "x" | "y" | "z") -> (),
	--- Sets the part's pivot, and returns it.
	pivot: ((at: Point?) -> vector)
		& ((atX: number, atY: number, atZ: number) -> vector),
	--- Adds an attachment point beside the part.
	attach: ((name: string, at: Point) -> ())
		& ((name: string, atX: number, atY: number, atZ: number) -> ()),
	--- Chooses several nodes, and turns to the first. Moving, turning, copying, grouping and removing parts then work on them all.
	choose: (...string) -> (),
	--- Lines the chosen nodes up along an axis. One alone is lined up with the origin.
	align: (axis: "x" | "y" | "z", edge: "low" | "middle" | "high") -> (),
	--- Combines the other chosen nodes into the first, and removes them.
	combine: (how: "union" | "subtract" | "intersect") -> (),
	--- Copies the part and turns to the copy, which shows the same voxels from then on.
	duplicateLinked: () -> (),
	--- Gives a linked part voxels of its own.
	unlink: () -> (),
	--- Puts the part on a layer, which is made if it is new. With no name, takes it off its layer.
	layer: (name: string?) -> (),
	--- Hides or shows a layer.
	hideLayer: (name: string, hidden: boolean) -> (),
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
	--- Sets how long the frame lasts, and returns it. With 0 it follows its clip's rate again, and gives nil.
	frameDuration: (seconds: number?) -> number?,
	--- Makes drawing, and moving parts, apply to every frame.
	allFrames: (on: boolean) -> (),
	--- Adds or replaces a clip. By default it loops at 10 frames a second.
	clip: (name: string, first: number, last: number, fps: number?, looping: boolean?) -> (),
	--- Makes the part follow another part or a group. It stays where it is.
	parent: (name: string) -> (),
	--- Sets a key for the part or group, on the channels that are given. A new clip loops, and a clip grows to reach the key.
	key: (clip: string, seconds: number, values: KeyValues) -> (),
	--- Returns the part's keys in a clip, in order of time.
	keys: (clip: string) -> { Key },
	--- Removes the part's keys in a clip: all of them, or those of one time or one channel.
	removeKeys: (clip: string, seconds: number?, channel: ("position" | "rotation" | "scale")?) -> (),
	--- Keys the two bones of the part's limb, so that its end is at a point or points at it. A straight limb bends as a knee or an elbow does, or with `flip` the other way.
	reach: ((clip: string, seconds: number, target: Point, flip: boolean?) -> ())
		& ((clip: string, seconds: number, targetX: number, targetY: number, targetZ: number, flip: boolean?) -> ()),
	--- Keys the whole model at the time `to` as it is at `from`, or with `mirror` as its mirror image.
	copyPose: (clip: string, from: number, to: number, mirror: boolean?) -> (),
	--- Makes a rig clip or changes it, and returns its length. With `looping` off, its last pose holds.
	rigClip: (name: string, seconds: number?, looping: boolean?) -> number,
	--- Returns the names of the rig's clips.
	rigClips: () -> { string },
	--- Copies a rig clip, with its keys and events.
	duplicateClip: (name: string, copy: string) -> (),
	--- Renames a rig clip, and the clip of frames with its name.
	renameClip: (old: string, new: string) -> (),
	--- Removes a rig clip, with its keys and events.
	deleteClip: (name: string) -> (),
	--- Adds an event to a rig clip, which grows to reach it.
	event: (clip: string, seconds: number, name: string) -> (),
	--- Returns a clip's events, in order of time.
	events: (clip: string) -> { ClipEvent },
	--- Removes a clip's events: all of them, or those of one name.
	removeEvents: (clip: string, name: string?) -> (),
	--- Sets a palette entry to a colour such as `"#ff8800"`, and returns the entry's colour.
	palette: (index: number, rgb: string?) -> string,
	--- Sets one side of an entry's material, from 0 to 1.
	material: (index: number, setting: "glow" | "glass" | "metal" | "roughness", amount: number) -> (),
	--- Blends the entries between two.
	ramp: (from: number, to: number) -> (),
	--- Sorts the palette and remaps the voxels.
	sortPalette: (by: "hue" | "brightness" | "use") -> (),
	--- Puts an entry at another place in the palette, and remaps the voxels.
	moveColor: (from: number, to: number) -> (),
	--- Merges the colours in use down to a number.
	reducePalette: (count: number) -> (),
	--- Declares a slider, and returns its value. By default it moves in steps of 1.
	slider: (name: string, default: number, min: number, max: number, step: number?) -> number,
	--- Declares a tick box, and returns its value.
	toggle: (name: string, default: boolean) -> boolean,
	--- Declares a colour that can be picked, and returns it as `"#rrggbb"`.
	pick: (name: string, default: string) -> string,
	--- Runs `"terrain"`, `"rock"`, `"tree"` or `"stairs"` in the part, with values for some of its parameters.
	generate: (name: string, values: { [string]: any }?) -> (),
	--- Returns smooth noise from −1 to 1, whose hills are about `size` cells wide.
	noiseAt: ((at: Point, size: number, seed: number?) -> number)
		& ((atX: number, atY: number, atZ: number, size: number, seed: number?) -> number),
	--- Tells the window how much of the script's work is done, from 0 to 1.
	progress: (share: number) -> (),
}
