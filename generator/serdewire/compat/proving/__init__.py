"""Turning each suspicion into a finding with a witness, or showing that it is groundless."""
