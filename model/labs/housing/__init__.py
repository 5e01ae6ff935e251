"""Linear regression: the line, its cost, and the exact answer to compare with."""
