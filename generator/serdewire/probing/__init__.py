"""What ``extract`` and ``learn`` both infer from Rust's answers."""
