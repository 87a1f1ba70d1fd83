--!strict
-- A flat-bottomed heap of cloud.

local kit = require("./lib/kit")
local sky = require("./lib/cloudreach")

local vapour = kit.ramp("#78acd4", "#dcecf8", 5)

vox.rename("cloud")
-- Each heap is its X, its Y and its radius.
for _, heap in { { 0, 1, 7.6 }, { -8, -1, 5.6 }, { 8, 0, 6.2 }, { -14, 1, 3.6 }, { 15, -2, 3.6 }, { 3, -6, 4.4 }, { -4, 6, 4.4 } } do
	sky.blob({ heap[1], heap[2], 0 }, { heap[3], heap[3] * 0.9, heap[3] * 0.8 }, function(_: number, _: number, z: number): number?
		return if z >= 0 then kit.shade(vapour, z / 5) else nil
	end)
end
sky.centre()
