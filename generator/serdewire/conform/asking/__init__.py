"""Step 1: start the testee, make the inputs, and get its answers or recorded ones."""
