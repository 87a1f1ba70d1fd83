--- An entity is a number. Once it is gone, the number means nothing.
export type Entity = number

export type SpawnOptions = {
	position: vector?,
	rotation: vector?,
	parent: Entity?,
	name: string?,
	--- As in a definition: a list of tables, each with a `type`.
	components: { any }?,
}

export type Hit = { damage: number, point: vector, velocity: vector }

export type Input = {
	--- From -1 to 1 on X and Z.
	move: vector,
	fire: boolean,
	dash: boolean,
	bomb: boolean,
	--- Whether each went down in this tick.
	pressed: { fire: boolean, dash: boolean, bomb: boolean },
}

export type Level = {
	name: string,
	tick: number,
	difficulty: "easy" | "normal" | "hard",
	outcome: "running" | "cleared" | "lost",
	score: number,
	--- Its width in X and its depth in Z.
	field: vector,
	--- Whether its events are over and no objective is left.
	isSpent: boolean,
}

export type WorldFunctions = {
	--- Creates a prefab, or with nil an entity that has only a Transform.
	spawn: (prefab: string?, options: SpawnOptions?) -> Entity,
	--- Removes an entity and its children quietly.
	destroy: (entity: Entity) -> (),
	--- Takes health from an entity, as a shot does.
	hurt: (entity: Entity, damage: number) -> (),
	--- Whether an entity is alive.
	exists: (entity: Entity?) -> boolean,
	--- Adds a component, or sets fields of the one that is there.
	add: (entity: Entity, component: string, fields: { [string]: any }?) -> (),
	--- Removes a component.
	remove: (entity: Entity, component: string) -> (),
	--- Whether an entity has a component.
	has: (entity: Entity?, component: string) -> boolean,
	--- A field of a component, or nil if the entity has no such component.
	get: (entity: Entity, component: string, field: string) -> any,
	--- Sets a field of a component that the entity has.
	set: (entity: Entity, component: string, field: string, value: any) -> (),
	--- The entities that have all these components.
	query: (...string) -> { Entity },
	--- The first entity with this name.
	find: (name: string) -> Entity?,
	--- The entities with a component that are within a distance on the play plane, nearest first.
	near: (position: vector, distance: number, component: string) -> { Entity },
	--- What an entity is and how it is tied to others, or nil if it is gone.
	about: (entity: Entity) -> { prefab: string, name: string, parent: Entity?, owner: Entity?, children: { Entity } }?,
	--- An entity's position in world space.
	position: (entity: Entity) -> vector,
	--- A property of another entity's script. To change one, use `add` with `Script`.
	property: (entity: Entity, name: string) -> any,
	--- Makes an entity a member of a system, or sets fields of a member.
	join: (entity: Entity, system: string, fields: { [string]: any }?) -> (),
	--- Takes an entity out of a system.
	leave: (entity: Entity, system: string) -> (),
	--- A system's fields for an entity, or nil if it is no member.
	row: (entity: Entity, system: string) -> { [string]: any }?,
	--- Sends a signal to one entity's script and state machine, or to all.
	signal: (name: string, entity: Entity?) -> (),
	--- The player's input in this tick.
	input: () -> Input,
	--- From 0 up to 1, from the run's seeded generator. `math.random` uses it too.
	random: () -> number,
	--- How the level stands.
	level: () -> Level,
	--- Adds points to the score.
	addScore: (points: number) -> (),
	--- Ends the level as "cleared" or "lost".
	finish: (outcome: string) -> (),
	--- Plays a sound.
	sound: (name: string, volume: number?) -> (),
	--- Changes the music; nil for silence.
	music: (name: string?) -> (),
	--- Shows a message for a moment. For text that stays, use a `Text` component.
	message: (text: string) -> (),
	--- Looks through the entity with this name; nil to go by priority again.
	camera: (name: string?) -> (),
	--- Shakes the camera, from 0 to 1.
	shake: (amount: number) -> (),
}
