//! `#[derive(Record)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Expr, ExprRange, Ident};

use crate::text::{camel_case, doc};

/// The expressions that follow from one field and its `#[field(…)]`.
struct FieldCode {
    default: TokenStream,
    /// Makes its `FieldShape`.
    description: TokenStream,
}

fn field_code(field: &syn::Field, key: &str) -> syn::Result<FieldCode> {
    let ty = &field.ty;
    let doc = doc(&field.attrs);
    let mut default = quote!(<#ty>::default());
    let mut settings = Vec::new();
    for attribute in field.attrs.iter().filter(|attribute| attribute.path().is_ident("field")) {
        attribute.parse_nested_meta(|meta| {
            let name = meta.path.require_ident()?;
            match name.to_string().as_str() {
                "default" => {
                    let value: Expr = meta.value()?.parse()?;
                    default = quote!(#value);
                }
                "range" => {
                    let ExprRange { start, end, .. } = meta.value()?.parse()?;
                    settings.push(quote!(field.range = Some([(#start) as f64, (#end) as f64]);));
                }
                "most" => {
                    let count: Expr = meta.value()?.parse()?;
                    settings.push(quote!(field.most = Some(#count);));
                }
                "names" | "declares" => {
                    let role: Ident = meta.value()?.parse()?;
                    settings.push(quote!(field.#name = Some(::voxcade_defs::Label::#role);));
                }
                "required" | "state" | "kept" | "verb" => settings.push(quote!(field.#name = true;)),
                _ => return Err(meta.error("unknown field setting")),
            }
            Ok(())
        })?;
    }
    let description = quote!({
        let value_type = <#ty as ::voxcade_defs::Field>::value_type();
        #[allow(unused_mut)]
        let mut field = ::voxcade_defs::FieldInfo::new(#key, #doc, value_type, || {
            <#ty as ::voxcade_defs::Field>::to_value(&#default)
        });
        #(#settings)*
        field
    });
    Ok(FieldCode { default, description })
}

pub fn derive(input: &DeriveInput) -> syn::Result<TokenStream> {
    let Data::Struct(data) = &input.data else {
        return Err(syn::Error::new_spanned(input, "a record is a struct"));
    };
    let name = &input.ident;
    let doc = doc(&input.attrs);
    let fields: Vec<_> = data.fields.iter().filter_map(|field| field.ident.as_ref()).collect();
    let keys: Vec<_> = fields.iter().map(|field| camel_case(field)).collect();
    let mut defaults = Vec::new();
    let mut descriptions = Vec::new();
    for (field, key) in data.fields.iter().zip(&keys) {
        let code = field_code(field, key)?;
        defaults.push(code.default);
        descriptions.push(code.description);
    }
    Ok(quote! {
        const _: () = {
            use ::voxcade_defs::{Digest, Field, Map, Mismatch, Record, RecordInfo, ValueType, Value, name_hash};

            impl Default for #name {
                fn default() -> Self {
                    Self { #(#fields: #defaults),* }
                }
            }

            impl Record for #name {
                fn record_info() -> &'static RecordInfo {
                    static SHAPE: ::std::sync::LazyLock<RecordInfo> = ::std::sync::LazyLock::new(|| RecordInfo {
                        name: stringify!(#name),
                        doc: #doc,
                        fields: vec![#(#descriptions),*],
                    });
                    &SHAPE
                }

                fn get(&self, key: &str) -> Option<Value> {
                    match key {
                        #(#keys => Some(self.#fields.to_value()),)*
                        _ => None,
                    }
                }

                #[inline]
                fn floats_of(&mut self, key: &str) -> &mut [f32] {
                    match key {
                        #(#keys => self.#fields.floats(),)*
                        _ => &mut [],
                    }
                }

                fn set(&mut self, key: &str, value: &Value) -> Result<(), Mismatch> {
                    match key {
                        #(#keys => self.#fields = Field::from_value(value).map_err(|error| error.within(key))?,)*
                        _ => return Err(Mismatch::new("is not a known field").within(key)),
                    }
                    Ok(())
                }
            }

            impl Field for #name {
                fn value_type() -> ValueType {
                    ValueType::Record(Self::record_info)
                }

                fn from_value(value: &Value) -> Result<Self, Mismatch> {
                    let mut record = Self::default();
                    record.patch(value.as_object().ok_or_else(|| Mismatch::new("must be an object"))?)?;
                    Ok(record)
                }

                fn to_value(&self) -> Value {
                    let mut map = Map::new();
                    #(if !self.#fields.same(&#defaults) {
                        map.insert(#keys.to_owned(), self.#fields.to_value());
                    })*
                    Value::Object(map)
                }

                fn same(&self, other: &Self) -> bool {
                    #(self.#fields.same(&other.#fields))&&*
                }

                fn digest(&self, digest: &mut Digest) {
                    #(if !self.#fields.same(&#defaults) {
                        digest.add(const { name_hash(#keys) });
                        self.#fields.digest(digest);
                    })*
                    digest.add(0);
                }
            }
        };
    })
}
