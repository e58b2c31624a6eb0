//! Stands for the derives of validator, garde and schemars, which take a minute to compile.

use proc_macro::TokenStream;

#[proc_macro_derive(Checked, attributes(validate, garde, schemars))]
pub fn checked(_: TokenStream) -> TokenStream {
    TokenStream::new()
}
