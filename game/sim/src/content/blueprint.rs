//! Prefabs, ready to be copied.

use voxcade_defs::components::{MeshRenderer, Ship};
use voxcade_defs::{Child, Component, Kind, Name, Override, Prefab};

use super::Content;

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

impl Content {
    /// The prefab `name`, if it is a ship.
    pub fn ship(&self, name: &Name) -> Option<ShipInfo> {
        let (mut ship, mut renderer) = (None, MeshRenderer::default());
        for component in &self.prefabs.get(&name.hash())?.components {
            match component {
                Component::Ship(found) => ship = Some(found.clone()),
                Component::MeshRenderer(found) => renderer = found.clone(),
                _ => {}
            }
        }
        Some(ShipInfo { name: name.clone(), ship: ship?, renderer })
    }

    /// The ship with this name, or this last part of a name.
    pub fn find_ship(&self, wanted: &str) -> Result<Name, String> {
        self.resolve(Kind::Prefab, wanted).ok().filter(|name| self.ship(name).is_some()).ok_or_else(|| {
            let names: Vec<_> = self.ships().iter().map(|ship| format!("`{}`", ship.name)).collect();
            let others = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            format!("there is no ship named `{wanted}`; this game has {others}")
        })
    }

    /// Every ship, in the hangar's order.
    pub fn ships(&self) -> Vec<ShipInfo> {
        let mut ships: Vec<_> =
            self.names(Kind::Prefab).filter_map(|name| self.ship(&name.as_str().into())).collect();
        ships.sort_by(|a, b| a.ship.order.total_cmp(&b.ship.order));
        ships
    }
}
