//! Prefabs, ready to be copied.

use voxcade_defs::{Child, Component, Override, Prefab};

pub struct Blueprint {
    pub components: Vec<Component>,
    pub children: Vec<Child>,
}

impl Blueprint {
    pub fn new(prefab: Prefab) -> Result<Self, String> {
        let components = prefab.components.iter().map(Override::build).collect::<Result<_, _>>();
        Ok(Self { components: components.map_err(|error| error.to_string())?, children: prefab.children })
    }
}
