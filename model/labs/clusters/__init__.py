"""Finding groups in unlabelled points by k-means."""
