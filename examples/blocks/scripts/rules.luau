--!strict
-- A falling-blocks game. The well is a list of strings, one a row, with "#" for a block.

local pieces: { { vector } } = require("./pieces")

local WIDTH, HEIGHT, ROWS_TO_WIN = 10, 18, 25
local EMPTY = string.rep(".", WIDTH)
local DOWN = vector.create(0, 0, 1)

type Self = { well: { string }, piece: { vector }, at: vector, fall: number, held: number, wasUp: boolean, rows: number }

local function fits(well: { string }, piece: { vector }, at: vector): boolean
	for _, offset in piece do
		local cell = at + offset
		local row = if cell.z < 1 then EMPTY else well[cell.z]
		if not row or cell.x < 1 or string.sub(row, cell.x, cell.x) ~= "." then
			return false
		end
	end
	return true
end

local function draw(rows: { string }, piece: { vector }, at: vector, glyph: string)
	for _, offset in piece do
		local cell = at + offset
		if rows[cell.z] then
			rows[cell.z] = string.sub(rows[cell.z], 1, cell.x - 1) .. glyph .. string.sub(rows[cell.z], cell.x + 1)
		end
	end
end

local function move(self: Self, piece: { vector }, by: vector): boolean
	local hasRoom = fits(self.well, piece, self.at + by)
	if hasRoom then
		self.piece, self.at = piece, self.at + by
	end
	return hasRoom
end

local function turn(self: Self)
	local turned: { vector } = {}
	for index, offset in self.piece do
		turned[index] = vector.create(-offset.z, 0, offset.x)
	end
	-- Beside a wall, it makes room for itself.
	for _, shift in { 0, 1, -1, 2, -2 } do
		if move(self, turned, vector.create(shift, 0, 0)) then
			return
		end
	end
end

local function deal(self: Self)
	self.piece, self.at = pieces[math.random(#pieces)], vector.create(WIDTH / 2, 0, 1)
	if not fits(self.well, self.piece, self.at) then
		world.finish("lost")
	end
end

local function land(self: Self)
	draw(self.well, self.piece, self.at, "#")
	local cleared = 0
	for row = 1, HEIGHT do
		if not string.find(self.well[row], ".", 1, true) then
			table.remove(self.well, row)
			table.insert(self.well, 1, EMPTY)
			cleared += 1
		end
	end
	self.rows += cleared
	world.addScore(1 + 100 * cleared * cleared)
	world.sound(if cleared > 0 then "clear" else "land")
	if self.rows >= ROWS_TO_WIN then
		world.finish("cleared")
	end
	deal(self)
end

local function steer(self: Self, input: Input, dt: number)
	-- A held key moves once, waits, and then repeats.
	self.held = if input.move.x == 0 then 0 else self.held + 1
	if self.held == 1 or (self.held > 10 and self.held % 3 == 0) then
		move(self, self.piece, vector.create(math.sign(input.move.x), 0, 0))
	end
	local isUp = input.move.z < -0.5
	if isUp and not self.wasUp then
		turn(self)
	end
	self.wasUp = isUp
	self.fall += if input.pressed.fire then HEIGHT else dt * (if input.move.z > 0.5 then 20 else 1.5 + self.rows / 4)
	while self.fall >= 1 do
		self.fall -= 1
		if not move(self, self.piece, DOWN) then
			self.fall = 0
			land(self)
		end
	end
end

local function show(name: string, text: string)
	world.set(assert(world.find(name)), "Text", "text", text)
end

return {
	properties = {
		well = { type = "list" },
		piece = { type = "list" },
		at = vector.zero,
		fall = 0,
		held = 0,
		wasUp = false,
		rows = 0,
	},

	spawn = function(self: Self)
		self.well = table.create(HEIGHT, EMPTY)
		deal(self)
	end,

	update = function(self: Self, dt: number)
		if world.level().outcome ~= "running" then
			return
		end
		steer(self, world.input(), dt)
		local layer, landing = table.create(HEIGHT, string.rep(" ", WIDTH)), self.at
		while fits(self.well, self.piece, landing + DOWN) do
			landing += DOWN
		end
		draw(layer, self.piece, landing, "+")
		draw(layer, self.piece, self.at, "#")
		show("well", table.concat(self.well, "\n"))
		show("piece", table.concat(layer, "\n"))
		show("score", `SCORE {world.level().score}\nROWS {self.rows} of {ROWS_TO_WIN}`)
	end,
}
