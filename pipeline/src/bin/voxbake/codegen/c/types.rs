//! The C types of a module's tables, and the names of their constants.

use std::collections::HashMap;

use crate::codegen::identifiers::{Id, Namer, avoiding, split_humps};
use crate::codegen::module::{Module, Type};

/// With those of C++, and the macros in lower case that compilers and the usual headers define.
const RESERVED: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char class \
    co_await co_return co_yield compl complex concept const const_cast consteval constexpr constinit continue \
    decltype default delete do double dynamic_cast else enum errno explicit export extern false far float for \
    friend goto i386 if imaginary inline int int64_t interface linux long mutable namespace near new noexcept \
    noreturn not not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires \
    restrict return short signed sizeof small static static_assert static_cast stderr stdin stdout struct \
    switch template this thread_local throw true try typedef typeid typename typeof typeof_unqual union unix \
    unsigned using virtual void volatile wchar_t while xor xor_eq";

pub struct Types<'a> {
    pub module: &'a Module<'a>,
    namer: Namer,
    names: HashMap<Type, String>,
    /// By the name of an enum's or a key's type, and then by a value as the table has it.
    enumerators: HashMap<&'a str, HashMap<&'a str, String>>,
    /// For each table, the name of its X-macro.
    pub row_lists: Vec<String>,
    /// Every `typedef`, each after those that it needs.
    pub text: String,
}

fn upper_case(type_name: &str) -> String {
    split_humps(type_name).replace(' ', "_").to_uppercase()
}

impl<'a> Types<'a> {
    pub fn declare(module: &'a Module<'a>, mut namer: Namer) -> Self {
        let own_types =
            module.enums.iter().map(|own| &own.name).chain(module.records.iter().map(|record| &record.name));
        let key_types = module.tables.iter().map(|table| &table.key_name);
        for name in own_types.chain(key_types) {
            namer.claim(name);
        }
        let mut types = Self {
            module,
            names: HashMap::new(),
            enumerators: HashMap::new(),
            row_lists: Vec::new(),
            text: String::new(),
            namer,
        };
        for table in &module.tables {
            let stem = table.id.upper_case();
            let list = types.namer.claim(&format!("VX_{stem}_ROWS"));
            let count = types.namer.claim(&format!("VX_{stem}_ROW_COUNT"));
            types.name_enumerators(&table.key_name, &table.keys);
            types.text += &format!("\ntypedef enum {{ {list}(VX_KEY) {count} }} {};\n", table.key_name);
            types.row_lists.push(list);
        }
        for own in &module.enums {
            let lines: String = types
                .name_enumerators(&own.name, &own.values)
                .iter()
                .map(|name| format!("    {name},\n"))
                .collect();
            types.text += &format!("\ntypedef enum {{\n{lines}}} {};\n", own.name);
        }
        for record in &module.records {
            let mut members = String::new();
            for field in &record.fields {
                types.declare_type(&field.field_type);
                members += &member(types.name(&field.field_type), &avoiding(RESERVED, field.id.snake_case()));
            }
            types.add_struct(&record.name, &members);
        }
        types
    }

    pub fn name(&self, field_type: &Type) -> &str {
        match field_type {
            Type::Text => "const char *",
            Type::Int => "int64_t",
            Type::Float => "double",
            Type::Bool => "bool",
            Type::Enum(index) => &self.module.enums[*index].name,
            Type::Record(index) => &self.module.records[*index].name,
            Type::Key(index) => &self.module.tables[*index].key_name,
            Type::Optional(inner) if **inner == Type::Text => self.name(inner),
            _ => &self.names[field_type],
        }
    }

    /// The constant for a value of an enum, or for a key.
    pub fn enumerator(&self, field_type: &Type, value: &str) -> Option<&str> {
        Some(self.enumerators.get(self.name(field_type))?.get(value)?)
    }

    fn name_enumerators(&mut self, type_name: &'a str, ids: &'a [Id]) -> Vec<String> {
        let prefix = upper_case(type_name);
        let names: Vec<_> =
            ids.iter().map(|id| self.namer.claim(&format!("VX_{prefix}_{}", id.upper_case()))).collect();
        self.enumerators.insert(type_name, ids.iter().map(|id| &*id.name).zip(names.clone()).collect());
        names
    }

    fn add_struct(&mut self, name: &str, members: &str) {
        self.text += &format!("\ntypedef struct {{\n{members}}} {name};\n");
    }

    /// What the name of a list or an optional of this type starts with.
    fn stem(&self, field_type: &Type) -> &str {
        match field_type {
            Type::Text => "VxText",
            Type::Int => "VxInt",
            Type::Float => "VxFloat",
            Type::Bool => "VxBool",
            Type::Optional(inner) if **inner == Type::Text => self.stem(inner),
            _ => self.name(field_type),
        }
    }

    /// Gives a struct to a type that needs one and has none yet.
    fn declare_type(&mut self, field_type: &Type) {
        if self.names.contains_key(field_type) {
            return;
        }
        let (wanted, members) = match field_type {
            Type::Color => ("VxColor".to_owned(), member("uint8_t", "r, g, b, a")),
            Type::Vector(size) => {
                (format!("VxVector{size}"), member("double", &["x", "y", "z", "w"][..*size].join(", ")))
            }
            Type::List(item) => {
                self.declare_type(item);
                (
                    format!("{}List", self.stem(item)),
                    member(self.name(item), "const *items") + &member("size_t", "count"),
                )
            }
            Type::Optional(inner) if **inner != Type::Text => {
                self.declare_type(inner);
                (
                    format!("{}Optional", self.stem(inner)),
                    member("bool", "has_value") + &member(self.name(inner), "value"),
                )
            }
            _ => return,
        };
        let name = self.namer.claim(&wanted);
        self.add_struct(&name, &members);
        self.names.insert(field_type.clone(), name);
    }
}

fn member(type_name: &str, declarator: &str) -> String {
    let space = if type_name.ends_with('*') { "" } else { " " };
    format!("    {type_name}{space}{declarator};\n")
}
