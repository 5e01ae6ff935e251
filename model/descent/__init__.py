"""Gradient descent: a method going down a cost, and how it is going."""
