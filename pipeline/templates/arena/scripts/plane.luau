--!strict
-- Directions on the ground, for the other scripts.

local plane = {}

--- The rotation about Y, in degrees, that faces along a direction.
function plane.heading(direction: vector): number
	return math.deg(math.atan2(-direction.x, -direction.z))
end

--- The direction that such a rotation faces.
function plane.direction(heading: number): vector
	return vector.create(-math.sin(math.rad(heading)), 0, -math.cos(math.rad(heading)))
end

--- The way from a place to the nearest hero who is standing, if one is.
function plane.toHero(from: vector): vector?
	local shortest: vector? = nil
	for _, player in world.players() do
		if player.isActive and player.entity then
			local way = (world.position(player.entity) - from) * vector.create(1, 0, 1)
			if shortest == nil or vector.magnitude(way) < vector.magnitude(shortest) then
				shortest = way
			end
		end
	end
	return shortest
end

return plane
