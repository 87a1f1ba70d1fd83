//! Turns polygon meshes into voxels.
