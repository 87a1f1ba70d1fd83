//! Prefabs, ready to be copied.

use voxcade_defs::components::{MeshRenderer, Ship};
use voxcade_defs::{Child, Component, Mismatch, Name, Override, Prefab};

use crate::footprint::map_bytes;

pub struct LinkedPrefab {
    pub components: Vec<Component>,
    pub children: Vec<Child>,
    /// What each copy takes for its script's properties. All other lists and texts are shared.
    pub unshared_bytes: usize,
}

/// A prefab that the hangar offers.
#[derive(Clone)]
pub struct ShipInfo {
    /// The prefab.
    pub name: Name,
    /// What is said of it.
    pub ship: Ship,
    /// What it looks like.
    pub renderer: MeshRenderer,
}

impl LinkedPrefab {
    pub fn new(prefab: Prefab) -> Result<Self, Mismatch> {
        let components: Vec<_> = prefab.components.iter().map(Override::build).collect::<Result<_, _>>()?;
        let mut unshared_bytes = 0;
        for component in &components {
            if let Component::Script(script) = component {
                unshared_bytes += map_bytes(&script.properties);
            }
        }
        Ok(Self { components, children: prefab.children, unshared_bytes })
    }

    pub fn as_ship(&self, name: &Name) -> Option<ShipInfo> {
        let mut ship = None;
        let mut renderer = MeshRenderer::default();
        for component in &self.components {
            match component {
                Component::Ship(found) => ship = Some(found.clone()),
                Component::MeshRenderer(found) => renderer = found.clone(),
                _ => {}
            }
        }
        Some(ShipInfo { name: name.clone(), ship: ship?, renderer })
    }
}
