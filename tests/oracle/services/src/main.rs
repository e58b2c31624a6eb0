//! Prints the schema of the messages, as schemars derives it.
//! With the argument `serialize`, it describes what they write, not what they read.

use oracle_services::*;

fn main() {
    let mut settings = schemars::generate::SchemaSettings::draft2020_12();
    if std::env::args().nth(1).as_deref() == Some("serialize") {
        settings = settings.for_serialize();
    }
    let mut generator = settings.into_generator();
    generator.subschema_for::<Account>();
    generator.subschema_for::<Blobs>();
    generator.subschema_for::<ChronoTimes>();
    generator.subschema_for::<CreateOrder>();
    generator.subschema_for::<Delivery>();
    generator.subschema_for::<Envelope>();
    generator.subschema_for::<Event>();
    generator.subschema_for::<Headers>();
    generator.subschema_for::<JiffTimes>();
    generator.subschema_for::<Labels>();
    generator.subschema_for::<Login>();
    generator.subschema_for::<Maps>();
    generator.subschema_for::<Numbers>();
    generator.subschema_for::<Order>();
    generator.subschema_for::<OrderPage>();
    generator.subschema_for::<PatchOrder>();
    generator.subschema_for::<Payment>();
    generator.subschema_for::<Refund>();
    generator.subschema_for::<Session>();
    generator.subschema_for::<Sets>();
    generator.subschema_for::<Status>();
    generator.subschema_for::<TimeTimes>();
    generator.subschema_for::<Webhook>();
    let schema = serde_json::json!({ "$defs": generator.take_definitions(true) });
    println!("{schema:#}");
}
