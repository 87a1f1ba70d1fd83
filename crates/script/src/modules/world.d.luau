--- An entity is a number. Once it is gone, the number means nothing.
export type Entity = number

--- The full name of a model, or its last part.
export type ModelName = string
--- The full name of a sprite, or its last part.
export type SpriteName = string
--- The full name of a font, or its last part.
export type FontName = string
--- The full name of a sound, or its last part.
export type SoundName = string
--- The full name of a script, or its last part.
export type ScriptName = string
--- The full name of a prefab, or its last part.
export type PrefabName = string
--- The full name of a level, or its last part.
export type LevelName = string
--- The full name of a pattern, or its last part.
export type PatternName = string
--- The full name of a path, or its last part.
export type PathName = string
--- The full name of a table, or its last part.
export type TableName = string
--- The `type` of a component, such as `Health`.
export type ComponentName = string
--- A table with the `type` of a component and some of its fields.
export type ComponentDefinition = any
--- What a definition or `world.spawn` calls an entity.
export type EntityName = string
--- The name of a clip of a model or a sprite.
export type ClipName = string
--- The name of an attachment point of a model.
export type AttachmentName = string
--- The name of one of the game's actions or axes.
export type ActionName = string
--- The key of a field of the component that is named before it.
export type FieldName = string
--- Fields of the component that is named before them.
export type ComponentFields = { [string]: any }

--- What `world.spawn` overrides in its prefab.
export type SpawnOptions = {
	--- In its parent's space.
	position: vector?,
	--- Degrees about X, Y and Z.
	rotation: vector?,
	--- The entity whose space it is in, and with which it goes.
	parent: Entity?,
	--- What `world.find`, events and joints call it.
	name: string?,
	--- As in a definition: a list of tables, each with a `type`.
	components: { ComponentDefinition }?,
}

--- What the `hit` handler is told.
export type Hit = {
	--- The health that the shot takes.
	damage: number,
	--- In world space.
	point: vector,
	--- The shot's.
	velocity: vector,
}

--- What an entity is, and how it is tied to others.
export type About = {
	--- The prefab that it came from, or empty.
	prefab: string,
	--- What `world.find` calls it, or empty.
	name: string,
	--- The entity whose space it is in.
	parent: Entity?,
	--- The entity that spawned it.
	owner: Entity?,
	--- The entities in its space, oldest first.
	children: { Entity },
}

--- The buttons that went down in this tick.
export type Pressed = {
	fire: boolean,
	dash: boolean,
	bomb: boolean,
}

--- What a player does in this tick. A button is true while it is held.
export type Input = {
	--- From -1 to 1 on X and Z.
	move: vector,
	fire: boolean,
	dash: boolean,
	bomb: boolean,
	--- Whether each went down in this tick.
	pressed: Pressed,
}

--- How the level stands.
export type Level = {
	name: string,
	--- Ticks so far, at 60 a second.
	tick: number,
	difficulty: "normal" | "easy" | "hard",
	outcome: "running" | "cleared" | "lost",
	--- With the points of earlier levels.
	score: number,
	--- Its width in X and its depth in Z.
	field: vector,
	--- Whether its events are over and no objective is left.
	isSpent: boolean,
	--- How many play.
	players: number,
}

--- How one player stands.
export type Player = {
	--- From 1.
	number: number,
	--- Its entity, once it has one.
	entity: Entity?,
	--- Whether that is in play, and not between lives.
	isActive: boolean,
	score: number,
	lives: number,
}

--- What a ray has met.
export type RayHit = {
	entity: Entity,
	--- In world space, as high as the ray's start.
	point: vector,
	--- Out of the entity there.
	normal: vector,
	--- From the ray's start.
	distance: number,
}

--- One number or vector for all, a buffer as long as `out`, or a buffer with one number for each vector of `out`.
export type Operand = number | vector | buffer

export type BulkFunctions = {
	--- `a`
	copy: (out: buffer, a: Operand) -> (),
	--- `a + b`
	add: (out: buffer, a: Operand, b: Operand) -> (),
	--- `a - b`
	sub: (out: buffer, a: Operand, b: Operand) -> (),
	--- `a * b`
	mul: (out: buffer, a: Operand, b: Operand) -> (),
	--- `a / b`
	div: (out: buffer, a: Operand, b: Operand) -> (),
	--- `a % b`
	mod: (out: buffer, a: Operand, b: Operand) -> (),
	--- `a * b + c`
	mulAdd: (out: buffer, a: Operand, b: Operand, c: Operand) -> (),
	--- `math.min(a, b)`
	min: (out: buffer, a: Operand, b: Operand) -> (),
	--- `math.max(a, b)`
	max: (out: buffer, a: Operand, b: Operand) -> (),
	--- `if test > 0 then a else b`
	select: (out: buffer, test: Operand, a: Operand, b: Operand) -> (),
	--- `math.abs(a)`
	abs: (out: buffer, a: Operand) -> (),
	--- `math.floor(a)`
	floor: (out: buffer, a: Operand) -> (),
	--- `math.sqrt(a)`
	sqrt: (out: buffer, a: Operand) -> (),
	--- `math.sin(a)`
	sin: (out: buffer, a: Operand) -> (),
	--- `math.cos(a)`
	cos: (out: buffer, a: Operand) -> (),
}

export type WorldFunctions = {
	--- Creates a prefab, or with nil an entity that has only a Transform.
	spawn: (prefab: PrefabName?, options: SpawnOptions?) -> Entity,
	--- Removes an entity and its children quietly.
	destroy: (entity: Entity) -> (),
	--- Takes health from an entity, as a shot does.
	hurt: (entity: Entity, damage: number) -> (),
	--- Whether an entity is alive.
	exists: (entity: Entity?) -> boolean,
	--- Adds a component, or sets fields of the one that is there, as a definition does: so a `health` of 0 means full.
	add: (entity: Entity, component: ComponentName, fields: ComponentFields?) -> (),
	--- Removes a component. A Transform stays.
	remove: (entity: Entity, component: ComponentName) -> (),
	--- Whether an entity has a component.
	has: (entity: Entity?, component: ComponentName) -> boolean,
	--- A field of a component, or nil if the entity has no such component.
	get: (entity: Entity, component: ComponentName, field: FieldName) -> any,
	--- Sets a field of a component that the entity has. An entity that is left with no health, or less, is destroyed as by a shot.
	set: (entity: Entity, component: ComponentName, field: FieldName, value: any) -> (),
	--- The entities that have all these components.
	query: (...ComponentName) -> { Entity },
	--- The first entity with this name.
	find: (name: EntityName) -> Entity?,
	--- The entities with a component that are within a distance on the play plane, nearest first.
	near: (position: vector, distance: number, component: ComponentName) -> { Entity },
	--- What an entity is and how it is tied to others, or nil if it is gone.
	about: (entity: Entity) -> About?,
	--- An entity's position in world space, or the zero vector if it is gone.
	position: (entity: Entity) -> vector,
	--- Where an attachment point of an entity's model is in world space, or nil if it has no such point.
	attachment: (entity: Entity, name: AttachmentName) -> vector?,
	--- Plays a clip of an entity's model or sprite from its start, even if it is playing. `fade` sets that field of the `Animation`, which is added if it is missing.
	play: (entity: Entity, clip: ClipName, fade: number?) -> (),
	--- A property of another entity's script. To change one, use `add` with `Script`.
	property: (entity: Entity, name: string) -> any,
	--- Makes an entity a member of a system, or sets fields of a member.
	join: (entity: Entity, system: ScriptName, fields: { [string]: any }?) -> (),
	--- Takes an entity out of a system.
	leave: (entity: Entity, system: ScriptName) -> (),
	--- A system's fields for an entity, or nil if it is no member.
	row: (entity: Entity, system: ScriptName) -> { [string]: any }?,
	--- Sends a signal to one entity's script and state machine, or to all.
	signal: (name: string, entity: Entity?) -> (),
	--- Whether a player holds an action, or pushes an axis. Players count from 1, which is the default.
	held: (action: ActionName, player: number?) -> boolean,
	--- Whether a player has pressed an action in this tick.
	pressed: (action: ActionName, player: number?) -> boolean,
	--- How a player pushes an axis, from -1 to 1 on X and Z.
	axis: (axis: ActionName, player: number?) -> vector,
	--- Every player, in order.
	players: () -> { Player },
	--- The number of the player that an entity is, is beneath or was fired by; else 1.
	playerOf: (entity: Entity) -> number,
	--- The targets on some layers, and the walls that stop those, that a circle on the play plane touches, nearest first. `layers` is a sum of bits, and by default all.
	overlap: (position: vector, radius: number, layers: number?) -> { Entity },
	--- The first of the same on the way from one point to another, apart from `ignore` and all beneath it.
	raycast: (from: vector, to: vector, layers: number?, ignore: Entity?) -> RayHit?,
	--- Sets a number, a text or a boolean for the HUD and messages to show, and for the game's `carries` to take to the next level. Nil removes it.
	setValue: (name: string, value: any) -> (),
	--- What `setValue` has set, or nil.
	value: (name: string) -> any,
	--- A player's `move`, `fire`, `dash` and `bomb` in this tick.
	input: (player: number?) -> Input,
	--- From 0 up to 1, from the run's seeded generator. `math.random` uses it too.
	random: () -> number,
	--- How the level stands.
	level: () -> Level,
	--- One of your tables, read-only: `rows` in order, and `byKey`. Call it at the top of a script, since in a handler each call makes a copy.
	table: (name: TableName) -> any,
	--- Adds points to a player's score. By default all players share them.
	addScore: (points: number, player: number?) -> (),
	--- Ends the level as "cleared" or "lost".
	finish: (outcome: "cleared" | "lost") -> (),
	--- Plays a sound, at a volume from 0 to 4. By default it is 1.
	sound: (name: SoundName, volume: number?) -> (),
	--- Changes the music; nil for silence.
	music: (name: SoundName?) -> (),
	--- Shows a message for a moment. For text that stays, use a `Text` component.
	message: (text: string) -> (),
	--- Looks through the entity with this name; nil to go by priority again.
	camera: (name: EntityName?) -> (),
	--- Shakes the camera, from 0 to 1.
	shake: (amount: number) -> (),
}
