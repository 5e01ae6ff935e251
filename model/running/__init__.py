"""Taking the steps of any algorithm, recording them, and playing them."""
