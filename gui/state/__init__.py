"""A lab's state, with the signals that its views follow."""
