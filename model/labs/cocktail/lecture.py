"""Independent component analysis of two microphones, as in the lecture.

x has a row for each microphone, with mean 0. p is 1 for an output that is taken to be peaked, as
speech is, and 4 for a flat one. The faster code beside this is tested against it.
"""

import numpy as np


def whiten(x: np.ndarray) -> np.ndarray:
    """z, which is x made equally loud in every direction"""
    return np.linalg.solve(np.linalg.cholesky(x @ x.T / x.shape[1]), x)


def outputs(theta: np.ndarray, z: np.ndarray) -> np.ndarray:
    """The hypothesis: yᵢ = cos θᵢ·z₁ + sin θᵢ·z₂, with a column for each output"""
    return np.outer(z[0], np.cos(theta)) + np.outer(z[1], np.sin(theta))


def J(theta: np.ndarray, z: np.ndarray, p: np.ndarray) -> float:
    """The cost: H(θ₁) + H(θ₂) − log |sin(θ₂ − θ₁)|, where H = 1/p · log mean |y|ᵖ"""
    H = np.log(np.mean(np.abs(outputs(theta, z)) ** p, axis=0)) / p
    return H.sum() - np.log(np.abs(np.sin(theta[1] - theta[0])))


def gradient(theta: np.ndarray, z: np.ndarray, p: np.ndarray) -> np.ndarray:
    """∂J/∂θᵢ = H′(θᵢ) ± 1 / tan(θ₂ − θ₁). ∂y/∂θ is the output a quarter turn further on."""
    y, turned = outputs(theta, z), outputs(theta + np.pi / 2, z)
    pulls = np.mean(np.sign(y) * np.abs(y) ** (p - 1) * turned, axis=0)
    return pulls / np.mean(np.abs(y) ** p, axis=0) + np.array([1, -1]) / np.tan(theta[1] - theta[0])


def update(theta: np.ndarray, z: np.ndarray, p: np.ndarray, alpha: float) -> np.ndarray:
    """One step of gradient descent: θᵢ ← θᵢ − α·∂J/∂θᵢ"""
    return theta - alpha * gradient(theta, z, p)
