//! `#[derive(Choice)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput};

use crate::text::{camel_case, doc};

pub fn derive(input: &DeriveInput) -> syn::Result<TokenStream> {
    let Data::Enum(data) = &input.data else {
        return Err(syn::Error::new_spanned(input, "a choice is an enum"));
    };
    let name = &input.ident;
    let variants: Vec<_> = data.variants.iter().map(|variant| &variant.ident).collect();
    let words: Vec<_> = variants.iter().map(|variant| camel_case(variant)).collect();
    let docs = data.variants.iter().map(|variant| doc(&variant.attrs));
    let first = variants.first();
    Ok(quote! {
        impl Default for #name {
            fn default() -> Self {
                Self::#first
            }
        }

        impl ::voxcade_defs::Choice for #name {
            const ALL: &[Self] = &[#(Self::#variants),*];
            const WORDS: &[(&str, &str)] = &[#((#words, #docs)),*];
        }
    })
}
