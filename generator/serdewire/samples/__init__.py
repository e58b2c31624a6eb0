"""IR to JSON values: valid, invalid and seeded random."""
