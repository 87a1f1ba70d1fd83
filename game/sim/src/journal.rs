//! Who came and went in a tick, and why. Only a developer's tools read it.

use std::fmt;

use voxcade_defs::EntityId;

/// Why an entity is gone. Those beneath it go with it, and have no cause of their own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// Damage, or a script, took the last of its health.
    NoHealth,
    /// Too few of its voxels were left.
    Collapsed {
        /// Its `Destructible`'s `collapse`.
        limit: f32,
        /// The share of its health that it still had, if it has any.
        health: Option<f32>,
    },
    /// The voxels around its attachment point were shot away.
    LostMount,
    /// It was a target on a parent that was destroyed.
    ParentDestroyed,
    /// It is a player, and a formation has landed.
    Invaded,
    /// It is a projectile, and has made its last hit or met a wall.
    Spent,
    /// It is a pickup, and was taken.
    Collected,
    /// Its `lifeTime`, or the `duration` of its effect, is over.
    Expired,
    /// It is further from the field than its `outside`.
    LeftField,
    /// Its path has ended.
    PathEnded,
    /// Its pattern split it.
    Split,
    /// It is a formation with no member left.
    Emptied,
    /// A script removed it.
    Scripted,
}

impl Cause {
    /// Whether it was done by force, as opposed to in the ordinary course of things.
    pub fn is_violent(self) -> bool {
        matches!(
            self,
            Self::NoHealth | Self::Collapsed { .. } | Self::LostMount | Self::ParentDestroyed | Self::Invaded
        )
    }
}

/// It goes on from an entity's name.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::Collapsed { limit, health } => {
                f.write_str("collapsed")?;
                if let Some(health) = health {
                    write!(f, " at {:.0}% health", health * 100.0)?;
                }
                let limit = limit * 100.0;
                return write!(f, ": {limit:.0}% of its voxels or fewer were left (Destructible.collapse)");
            }
            Self::NoHealth => "ran out of health",
            Self::LostMount => "fell when the voxels around its attachment point were shot away",
            Self::ParentDestroyed => "was destroyed with its parent",
            Self::Invaded => "was lost when a formation landed (Formation.landing)",
            Self::Spent => "was used up on a target or a wall (Projectile.hits)",
            Self::Collected => "was collected",
            Self::Expired => "came to the end of its time",
            Self::LeftField => "left the field (AutoDestroy.outside)",
            Self::PathEnded => "came to the end of its path (PathFollower.end)",
            Self::Split => "was split by its pattern",
            Self::Emptied => "lost the last member of its formation",
            Self::Scripted => "was removed by a script",
        })
    }
}

/// What one tick created and ended.
#[derive(Clone, Default)]
pub struct Journal {
    /// What the level's events created, each with the index of its event.
    pub created: Vec<(EntityId, usize)>,
    /// What is gone, and the players that lost a life.
    pub ended: Vec<(EntityId, Cause)>,
}

impl Journal {
    pub(crate) fn clear(&mut self) {
        self.created.clear();
        self.ended.clear();
    }

    pub(crate) fn end(&mut self, id: EntityId, cause: Cause) {
        self.ended.push((id, cause));
    }
}
