/* The least that an engine could give swarm.lua: one call from an entity to its transform. */

typedef struct { float position[3], rotation[3], scale; } Transform;

static Transform transforms[30000];

Transform *transform_of(int entity) { return &transforms[entity]; }
