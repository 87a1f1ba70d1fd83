-- Calls every function of `vox`, and checks what it did.

local function expect(count)
	if vox.count() ~= count then
		error(`there are {vox.count()} voxels, not {count}`, 2)
	end
end

local function drawn(count)
	expect(count)
	vox.delete()
end

assert(vox.color(5) == 5)
vox.mirror("x", 0) vox.brush(2, 0, 0, 2, "cube") vox.mirror() drawn(16)
vox.line(vector.create(0, 0, 0), { 5, 2, 0 }) drawn(6)
vox.sphere(0, 0, 0, 1) drawn(7)
vox.ellipsoid(0, 0, 0, 2, 2, 0) drawn(5)
vox.cylinder(0, 0, 0, 3, 2, 2, "x") drawn(20)
vox.resize(3, 3, 3) vox.fill(0, 0, 0) expect(27) vox.hollow() drawn(26)

vox.box(0, 0, 0, 1, 0, 0) vox.extrude(0, 0, 0, "+z", 2) expect(6)
vox.color(6) vox.mode("paint") vox.replace(5) vox.mode("add")
assert(vox.voxels()[1].color == 6)
vox.set(0, 0, 0, 7) vox.flip("x") assert(vox.get(1, 0, 0) == 7)
vox.rotate("z", 2) assert(vox.get(0, 0, 0) == 7)
vox.move(0, 4, 0) assert(vox.bounds().min == vector.create(0, 4, 0))
vox.selectColor(7) vox.invertSelection() vox.cut() expect(1)
vox.paste() vox.deselect() vox.copy() vox.stamp(9, 9, 0) expect(12)
vox.selectRegion(9, 9, 0) vox.scale(1, 2, 1) expect(18) vox.deselect()
vox.selectBox(0, 4, 0, 1, 4, 0) vox.crop() vox.deselect() expect(2)

vox.rename("hull") vox.group("ship") vox.part("") vox.addPart("fin") vox.brush(3, 0, 0)
vox.moveInto("ship") vox.pivot(1, 0, 0) vox.rotatePart("z") assert(vox.get(0, 2, 0) == 6)
vox.duplicatePart() vox.flipPart("y") vox.movePart(0, 0, 1) assert(vox.get(0, -3, 1) == 6)
vox.mergePart() expect(2)
vox.lock(true) assert(not pcall(vox.brush, 5, 5, 5)) vox.lock(false)
vox.hide(true) assert(not pcall(vox.brush, 5, 5, 5))
vox.deletePart() vox.attach("muzzle", 0, 5, 0)
assert(table.concat(vox.parts(), " ") == "ship hull muzzle")

vox.addFrame() vox.brush(5, 5, 5) vox.addFrame() vox.deleteFrame() vox.moveFrame(0)
vox.allFrames(true) vox.brush(6, 6, 6) expect(4) vox.frame(1) expect(3)
vox.clip("idle", 0, vox.frameCount() - 1, 6)

vox.reducePalette(1) vox.sortPalette("use") assert(vox.get(0, 4, 0) == 1 and vox.get(1, 4, 0) == 1)
vox.palette(1, "#000000") vox.palette(3, "#204060") vox.ramp(1, 3) assert(vox.palette(2) == "#102030")
vox.material(3, "metal", 1)
