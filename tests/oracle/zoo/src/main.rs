//! Prints the zoo's schema as one version and contract of schemars derives it.

fn main() {
    let schema = match std::env::args().nth(1).as_deref() {
        #[cfg(not(feature = "current"))]
        Some("schemars08") => {
            let mut generator = schemars08::r#gen::SchemaGenerator::default();
            oracle_zoo::old::register(&mut generator);
            let root = generator.into_root_schema_for::<oracle_zoo::old::Tree>();
            serde_json::to_value(root).expect("a schema is JSON")
        }
        #[cfg(feature = "current")]
        Some(contract @ ("deserialize" | "serialize")) => {
            let settings = schemars1::generate::SchemaSettings::draft2020_12();
            let settings = match contract {
                "serialize" => settings.for_serialize(),
                _ => settings.for_deserialize(),
            };
            let mut generator = settings.into_generator();
            oracle_zoo::current::register(&mut generator);
            // A recursive root, which 1.x refers to as "#".
            generator.into_root_schema_for::<oracle_zoo::current::Tree>().to_value()
        }
        _ => panic!("usage: schemars08, or with --features current: deserialize | serialize"),
    };
    println!("{schema:#}");
}
