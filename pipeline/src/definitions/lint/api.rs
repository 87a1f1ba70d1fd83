//! What scripts can reach: the globals, as the sandbox itself lists them, and `world`, from the types that
//! are generated from its declarations. So a new function or component is checked with nothing added here.

use std::collections::BTreeMap;
use std::rc::Rc;

use luau_syntax::ast::{Type, TypeKind, TypePack, TypePackKind};
use luau_syntax::parser::{ParseOptions, ParsedSource};
use voxcade_defs::{ComponentKind, Label, Target};
use voxcade_pack::Kind;
use voxcade_script::{Modules, ScriptError, WORLD_TYPES};

use super::syntax::text;

/// What is known of a value.
#[derive(Clone, Default)]
pub enum Shape {
    #[default]
    Any,
    /// By Luau's word for its type.
    Plain(&'static str),
    /// A string that names something in the project.
    Name(Target),
    /// One of these strings.
    Words(Rc<[String]>),
    /// The name of a type of component. The next two are about that component.
    ComponentName,
    FieldName,
    ComponentFields,
    /// A table with a `type`, as in a definition.
    ComponentDefinition,
    /// What `world.Health(entity)` gives.
    View(ComponentKind),
    List(Rc<Shape>),
    Table(Rc<Table>),
    Function(Rc<Function>),
}

/// A table whose keys are known.
pub struct Table {
    pub name: String,
    pub role: Role,
    pub members: BTreeMap<String, Shape>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// `math`, `string` and the like.
    Library,
    World,
    /// What a function takes or gives. A script may add to one that it was given.
    Data,
    /// A handler's first argument, whose keys are declared in the script's table of this name.
    Declared(&'static str),
}

#[derive(Default)]
pub struct Function {
    pub parameters: Vec<Shape>,
    /// Of all further arguments.
    pub rest: Shape,
    pub returned: Shape,
}

pub struct Api {
    pub globals: BTreeMap<String, Shape>,
    types: BTreeMap<String, Shape>,
}

/// The aliases in the types of `world` that say more than the types that they stand for.
fn meaning(alias: &str) -> Option<Shape> {
    Some(match alias {
        "ComponentName" => Shape::ComponentName,
        "FieldName" => Shape::FieldName,
        "ComponentFields" => Shape::ComponentFields,
        "ComponentDefinition" => Shape::ComponentDefinition,
        "EntityName" => Shape::Name(Target::Label(Label::Entity)),
        "ActionName" => Shape::Name(Target::Label(Label::Action)),
        "ClipName" => Shape::Name(Target::Label(Label::Clip)),
        "AttachmentName" => Shape::Name(Target::Label(Label::Attachment)),
        _ => {
            let word = alias.strip_suffix("Name")?;
            let kind = Kind::ALL.iter().find(|kind| kind.name().eq_ignore_ascii_case(word))?;
            Shape::Name(Target::Entry(*kind))
        }
    })
}

impl Api {
    pub fn load() -> Result<Self, ScriptError> {
        let mut api = Self { globals: BTreeMap::new(), types: BTreeMap::new() };
        for (name, keys) in Modules::new(BTreeMap::new())?.globals()? {
            let members: BTreeMap<_, _> = keys.into_iter().map(|key| (key, Shape::Any)).collect();
            let mut shape = Shape::Any;
            if !members.is_empty() {
                shape = Shape::Table(Rc::new(Table { name: name.clone(), role: Role::Library, members }));
            }
            api.globals.insert(name, shape);
        }
        let parsed = ParsedSource::parse(WORLD_TYPES, ParseOptions::default());
        let parsed = parsed.map_err(|_| "the types of `world` cannot be read".to_owned())?;
        for alias in parsed.root().as_slice().iter().filter_map(|statement| statement.as_type_alias()) {
            let name = text(alias.name);
            let shape = meaning(name).unwrap_or_else(|| api.shape(name, alias.ty));
            api.types.insert(name.to_owned(), shape);
        }
        api.globals.insert("world".to_owned(), api.world());
        Ok(api)
    }

    /// One of the types of `world`.
    pub fn named(&self, name: &str) -> Shape {
        self.types.get(name).cloned().unwrap_or_default()
    }

    fn world(&self) -> Shape {
        let mut members = BTreeMap::new();
        if let Shape::Table(functions) = self.named("WorldFunctions") {
            members.clone_from(&functions.members);
        }
        // It is not in the manual, but it works.
        members.insert("print".to_owned(), Shape::Any);
        for &kind in ComponentKind::ALL {
            let parameters = vec![self.named("Entity")];
            let view = Function { parameters, returned: Shape::View(kind), rest: Shape::Any };
            members.insert(kind.name().to_owned(), Shape::Function(Rc::new(view)));
        }
        Shape::Table(Rc::new(Table { name: "world".to_owned(), role: Role::World, members }))
    }

    /// `alias` is what messages call it if it is a table. Whether it may be nil makes no difference here.
    fn shape(&self, alias: &str, written: Type) -> Shape {
        match written.kind() {
            TypeKind::Reference { name, .. } => {
                let plain = ["string", "number", "boolean", "vector"].into_iter().find(|word| name == *word);
                plain.map_or_else(|| self.named(text(name)), Shape::Plain)
            }
            TypeKind::Group { ty } => self.shape(alias, ty),
            TypeKind::Union { types } => self.union(alias, types),
            TypeKind::Table { props, indexer: None } => {
                let members = props.iter().map(|key| (text(key.name).to_owned(), self.shape(alias, key.ty)));
                Shape::Table(Rc::new(Table {
                    name: alias.to_owned(),
                    role: Role::Data,
                    members: members.collect(),
                }))
            }
            TypeKind::Table { indexer: Some(indexer), .. }
                if matches!(self.shape(alias, indexer.index_type), Shape::Plain("number")) =>
            {
                Shape::List(Rc::new(self.shape(alias, indexer.result_type)))
            }
            TypeKind::Function { arg_types, return_types, .. } => Shape::Function(Rc::new(Function {
                parameters: arg_types.types.iter().map(|&parameter| self.shape(alias, parameter)).collect(),
                rest: arg_types.tail_type.map(|tail| self.first_of(alias, tail)).unwrap_or_default(),
                returned: self.first_of(alias, return_types),
            })),
            _ => Shape::Any,
        }
    }

    fn first_of(&self, alias: &str, pack: TypePack) -> Shape {
        let first = match pack.kind() {
            TypePackKind::Explicit { type_list } => type_list.types.first().copied(),
            TypePackKind::Variadic { variadic_type } => Some(variadic_type),
            TypePackKind::Generic { .. } => None,
        };
        first.map(|first| self.shape(alias, first)).unwrap_or_default()
    }

    fn union(&self, alias: &str, types: &[Type]) -> Shape {
        let choices: Vec<_> = types.iter().filter(|choice| choice.kind() != TypeKind::Optional).collect();
        let word = |choice: &&Type| match choice.kind() {
            TypeKind::SingletonString { value } => {
                Some(String::from_utf8_lossy(value.as_bytes()).into_owned())
            }
            _ => None,
        };
        match choices[..] {
            [only] => self.shape(alias, *only),
            _ => choices.iter().map(word).collect::<Option<_>>().map(Shape::Words).unwrap_or_default(),
        }
    }
}
