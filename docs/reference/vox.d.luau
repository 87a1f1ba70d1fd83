declare vox: {
	--- ("add" | "erase" | "paint") Chooses what the drawing functions do.
	mode: (...any) -> any,
	--- (color?) Chooses the colour, and returns its index.
	color: (...any) -> any,
	--- (axis?, plane?) Mirrors drawing across a plane, by default the middle of the canvas. With no axis, turns all mirrors off.
	mirror: (...any) -> any,
	--- (point, size?, "ball" | "cube"?) Draws one dab of the brush.
	brush: (...any) -> any,
	--- (from, to, size?, "ball" | "cube"?) Draws a line.
	line: (...any) -> any,
	--- (corner, corner) Draws a box. Both corner cells are in it.
	box: (...any) -> any,
	--- (centre, radius) Draws a ball that reaches `radius` cells from its middle cell.
	sphere: (...any) -> any,
	--- (corner, corner) Draws the ellipsoid that fills a box.
	ellipsoid: (...any) -> any,
	--- (corner, corner, axis?) Draws the cylinder that fills a box, by default upright.
	cylinder: (...any) -> any,
	--- (point, face, distance?, sameColor?) Extrudes the flat stretch of faces around a voxel's face, such as `"+z"`.
	extrude: (...any) -> any,
	--- (point, sameColor?) Floods from a cell: through empty cells of the canvas to add, else through voxels.
	fill: (...any) -> any,
	--- (index) Paints or erases every voxel of a colour. In add mode, coats them on top.
	replace: (...any) -> any,
	--- (point) Draws the clipboard standing on a cell.
	stamp: (...any) -> any,
	--- (point, color) Sets one cell, whatever the mode and mirrors. Colour 0 empties it.
	set: (...any) -> any,
	--- (point) Returns a cell's colour index, or 0.
	get: (...any) -> any,
	--- () Returns how many voxels the part has.
	count: (...any) -> any,
	--- () Returns `{min, max}`, the part's lowest and highest cells as vectors, or nil if it is empty.
	bounds: (...any) -> any,
	--- () Returns the part's voxels as a list of `{position, color}`.
	voxels: (...any) -> any,
	--- (corner, corner) Adds the voxels in a box to the selection.
	selectBox: (...any) -> any,
	--- (index) Adds the voxels of a colour to the selection.
	selectColor: (...any) -> any,
	--- (point) Adds the voxels that are joined to one to the selection.
	selectRegion: (...any) -> any,
	--- () Selects what is not selected.
	invertSelection: (...any) -> any,
	--- () Selects nothing. The functions below then work on the whole part.
	deselect: (...any) -> any,
	--- (offset) Moves the selection.
	move: (...any) -> any,
	--- (axis, quarterTurns?) Turns the selection anticlockwise about its middle.
	rotate: (...any) -> any,
	--- (axis) Flips the selection.
	flip: (...any) -> any,
	--- (x, y?, z?) Scales the selection.
	scale: (...any) -> any,
	--- () Removes the selected voxels that cannot be seen.
	hollow: (...any) -> any,
	--- () Removes the selection.
	delete: (...any) -> any,
	--- () Copies the selection.
	copy: (...any) -> any,
	--- () Copies the selection and removes it.
	cut: (...any) -> any,
	--- (offset?) Pastes where it was copied from, or that far away, and selects it.
	paste: (...any) -> any,
	--- (x, y, z) Resizes the part's canvas.
	resize: (...any) -> any,
	--- () Shrinks the canvas to the selection, or to the voxels.
	crop: (...any) -> any,
	--- (name) Turns to a part, group or attachment point. `""` is the whole scene.
	part: (...any) -> any,
	--- () Returns the names of all parts, groups and attachment points.
	parts: (...any) -> any,
	--- (name) Adds an empty part and turns to it.
	addPart: (...any) -> any,
	--- (name) Renames the part.
	rename: (...any) -> any,
	--- (name) Puts the part into a new group and turns to the group.
	group: (...any) -> any,
	--- (name) Moves the part into a group, without moving it in the scene.
	moveInto: (...any) -> any,
	--- (hidden) Hides or shows the part.
	hide: (...any) -> any,
	--- (locked) Locks or unlocks the part.
	lock: (...any) -> any,
	--- () Copies the part and turns to the copy.
	duplicatePart: (...any) -> any,
	--- () Merges the part into the one above it.
	mergePart: (...any) -> any,
	--- () Removes the part.
	deletePart: (...any) -> any,
	--- (offset) Moves the part, with its pivot.
	movePart: (...any) -> any,
	--- (axis, quarterTurns?) Turns the part about its pivot.
	rotatePart: (...any) -> any,
	--- (axis) Mirrors the part about its pivot.
	flipPart: (...any) -> any,
	--- (point?) Sets the part's pivot, and returns it.
	pivot: (...any) -> any,
	--- (name, point) Adds an attachment point beside the part.
	attach: (...any) -> any,
	--- (number?) Turns to a frame, counted from 0, and returns its number.
	frame: (...any) -> any,
	--- () Returns how many frames there are.
	frameCount: (...any) -> any,
	--- () Adds a copy of the frame after it and turns to the copy.
	addFrame: (...any) -> any,
	--- () Removes the frame.
	deleteFrame: (...any) -> any,
	--- (number) Moves the frame to another place.
	moveFrame: (...any) -> any,
	--- (on) Makes drawing, and moving parts, apply to every frame.
	allFrames: (...any) -> any,
	--- (name, first, last, fps?, looping?) Adds or replaces a clip. By default it loops at 10 frames a second.
	clip: (...any) -> any,
	--- (index, "#rrggbb"?) Sets a palette entry's colour, and returns it.
	palette: (...any) -> any,
	--- (index, "glow" | "glass" | "metal" | "roughness", amount) Sets one side of an entry's material, from 0 to 1.
	material: (...any) -> any,
	--- (index, index) Blends the entries between two.
	ramp: (...any) -> any,
	--- ("hue" | "brightness" | "use") Sorts the palette and remaps the voxels.
	sortPalette: (...any) -> any,
	--- (count) Merges the colours in use down to a number.
	reducePalette: (...any) -> any,
}
