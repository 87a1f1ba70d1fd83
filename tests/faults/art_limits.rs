//! Pictures, sounds, meshes and atlases that ask for too much.
