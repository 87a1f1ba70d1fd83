//! The kinds of entry.

macro_rules! kinds {
    ($($(#[$doc:meta])* $variant:ident = $number:literal, $name:literal;)*) => {
        /// What an entry holds. Names are unique within a kind.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* $variant = $number,)*
        }

        impl Kind {
            /// Every kind that this release knows.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Its name in messages and JSON.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

kinds! {
    /// A [`Model`](crate::Model).
    Model = 1, "model";
    /// A [`Shape`](crate::Shape), named after its bytes.
    Shape = 2, "shape";
    /// A [`Palette`](crate::Palette), named after its bytes.
    Palette = 3, "palette";
    /// A [`Sprite`](crate::Sprite).
    Sprite = 4, "sprite";
    /// A [`Page`](crate::Page) of the atlas, named by its number.
    Page = 5, "page";
    /// A [`Font`](crate::Font).
    Font = 6, "font";
    /// A [`Sound`](crate::Sound).
    Sound = 7, "sound";
    /// Luau source.
    Script = 8, "script";
    /// A prefab, as JSON.
    Prefab = 9, "prefab";
    /// A level, as JSON.
    Level = 10, "level";
    /// A bullet pattern, as JSON.
    Pattern = 11, "pattern";
    /// A path, as JSON.
    Path = 12, "path";
    /// The settings of the whole game, as JSON.
    Game = 13, "game";
    /// A [`Table`](crate::Table) that a user declared.
    Table = 14, "table";
}

impl Kind {
    /// The kind that a pack stores as `number`, if this release knows it.
    pub fn from_number(number: u16) -> Option<Self> {
        Self::ALL.iter().copied().find(|&kind| kind as u16 == number)
    }

    /// Whether people name and use entries of this kind. The others are pieces of those.
    pub fn is_asset(self) -> bool {
        !matches!(self, Self::Shape | Self::Palette | Self::Page)
    }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}
