"""Lessons, played in a lab of their own so that the user's work is never touched."""

RECOVERY = "homework"
"""Begins the name of a homework's recovery copy."""
