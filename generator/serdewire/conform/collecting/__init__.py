"""Step 3: merge the differences of all cases into mismatches with small inputs."""
