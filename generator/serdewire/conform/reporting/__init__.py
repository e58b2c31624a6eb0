"""Step 5: write what was found to files."""
