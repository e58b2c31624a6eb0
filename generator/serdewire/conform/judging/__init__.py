"""Step 2: compare Python's answer to each case with the testee's, and name the cause."""
