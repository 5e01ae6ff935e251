"""The table that a document holds, and the ways to look at it."""
