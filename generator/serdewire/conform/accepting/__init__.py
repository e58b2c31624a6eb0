"""Step 4: set aside the mismatches that a team accepts."""
