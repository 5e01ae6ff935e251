"""A student's answers to a lesson, and `descent show`. docs/homework.md describes both."""
