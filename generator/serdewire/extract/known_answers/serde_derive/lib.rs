//! Stands in for serde's derives: it declares their attribute, and writes empty impls.

use proc_macro::TokenStream;

#[proc_macro_derive(Serde, attributes(serde))]
pub fn derive(item: TokenStream) -> TokenStream {
    let words = item.into_iter().map(|token| token.to_string());
    let mut from_keyword = words.skip_while(|word| word != "struct" && word != "enum");
    let name = from_keyword.nth(1).unwrap();
    let impls = format!(
        "const _: () = {{
            impl serde::Serialize for {name} {{ fn serialize(&self, __serializer: ()) {{}} }}
            impl<'de> serde::Deserialize<'de> for {name} {{ fn deserialize(__deserializer: ()) {{}} }}
        }};"
    );
    impls.parse().unwrap()
}
