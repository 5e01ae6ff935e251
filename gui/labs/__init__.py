"""One folder a lab, with the name that it has in `model.labs.LABS`, and what they share."""
