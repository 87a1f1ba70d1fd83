--!strict
-- Each level's script. It keeps the values that the HUD shows.

return {
	update = function()
		world.setValue("monsters", #world.query("Health", "Score"))

		local isFull = (world.value("light") or 0) >= 1
		if isFull and not world.value("canFlare") then
			world.sound("chime")
		end
		world.setValue("canFlare", isFull)
	end,

	signal = function(_self: any, name: string)
		if name == "wave" then
			world.setValue("wave", (world.value("wave") or 0) + 1)
			world.sound("bell")
		end
	end,
}
