--!strict
-- What the scripts that play clips share.

local body = {}

--- The entity, or the nearest above it, that has an `Animation`.
function body.of(entity: Entity?): Entity?
	if not entity or world.has(entity, "Animation") then
		return entity
	end
	local about = world.about(entity)
	return body.of(about and about.parent)
end

--- Fades into a clip, and returns whether the model has it. One that a player painted, or that a mod replaced, may not.
function body.play(entity: Entity, clip: string, fade: number): boolean
	return (pcall(world.play, entity, clip, fade))
end

return body
