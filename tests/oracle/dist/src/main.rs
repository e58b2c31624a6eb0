fn main() {
    let schema = serde_json::json!(cargo_dist_schema::DistManifest::json_schema());
    println!("{schema:#}");
}
