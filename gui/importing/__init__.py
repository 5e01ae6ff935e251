"""Bringing a table into a lab."""
