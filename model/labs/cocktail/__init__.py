"""The cocktail party: two voices, two microphones, and independent component analysis."""
