"""k-means, as in the lecture.

X has a row for each of the m points, and `centres` one for each of the k clusters. The exported
script is made from this text, and the faster code beside it is tested against it.
"""

import numpy as np


def assign(X: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Each point joins its nearest centre: cᵢ ← the j with the least ‖xᵢ − μⱼ‖²"""
    return np.argmin([np.sum((X - centre) ** 2, axis=1) for centre in centres], axis=0)


def move(X: np.ndarray, cluster: np.ndarray, k: int) -> np.ndarray:
    """Each centre moves to the mean of its points: μⱼ ← 1/mⱼ · Σ xᵢ over cluster j"""
    return np.array([X[cluster == j].mean(axis=0) for j in range(k)])


def J(X: np.ndarray, centres: np.ndarray, cluster: np.ndarray) -> float:
    """The distortion: 1/m · Σ ‖xᵢ − its centre‖²"""
    return np.sum((X - centres[cluster]) ** 2) / len(X)


def refill(X: np.ndarray, centres: np.ndarray, cluster: np.ndarray) -> np.ndarray:
    """A centre with no points takes the worst-served point that can be spared."""
    cluster, distance = cluster.copy(), np.sum((X - centres[cluster]) ** 2, axis=1)
    for empty in np.setdiff1d(range(len(centres)), cluster):
        can_leave = np.bincount(cluster)[cluster] > 1
        cluster[np.argmax(distance * can_leave)] = empty
    return cluster
