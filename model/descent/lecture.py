"""One step of each method, as a student would write it. g is the gradient of J at θ.

The exported script is made from this text, and `optimisers.py` is tested against it. Adding 1e-300
keeps 0/0 away; the customary 1e-8 would tie a method to the data's units.
"""

from collections.abc import Callable, Iterator

import numpy as np
from numpy import ndarray


def batch(theta: ndarray, g: ndarray, alpha: float) -> ndarray:
    return theta - alpha * g  # Every θ moves at once.


def momentum(theta: ndarray, g: ndarray, alpha: float, v: ndarray) -> tuple[ndarray, ...]:
    v = 0.9 * v + g
    return theta - alpha * v, v


def adagrad(theta: ndarray, g: ndarray, alpha: float, s: ndarray) -> tuple[ndarray, ...]:
    s = s + g**2
    return theta - alpha * (g / (np.sqrt(s) + 1e-300)), s


def rmsprop(theta: ndarray, g: ndarray, alpha: float, s: ndarray) -> tuple[ndarray, ...]:
    s = 0.9 * s + 0.1 * g**2
    return theta - alpha * (g / (np.sqrt(s) + 1e-300)), s


def adam(
    theta: ndarray, g: ndarray, alpha: float, u: ndarray, s: ndarray, step: int
) -> tuple[ndarray, ...]:
    u = 0.9 * u + 0.1 * g
    s = 0.999 * s + 0.001 * g**2
    u_hat, s_hat = u / (1 - 0.9**step), s / (1 - 0.999**step)
    return theta - alpha * (u_hat / (np.sqrt(s_hat) + 1e-300)), u, s


def newton(
    theta: ndarray,
    g: ndarray,
    alpha: float,
    hessian: Callable[..., ndarray],
    J: Callable[..., float],
    X: ndarray,
    y: ndarray,
) -> ndarray:
    d = np.linalg.lstsq(hessian(theta, X, y), g)[0]  # H⁻¹g
    while J(theta - d, X, y) > J(theta, X, y) * (1 + 1e-9):
        d = d / 2  # Far from the minimum, the whole way can be too far.
    return theta - alpha * d


def penalty(theta: ndarray, lam: ndarray, m: int) -> float:
    """What λ adds to J: λ/(2m) · Σ θⱼ². `lam` has a λ for each θ, and 0 for θ₀."""
    return np.sum(lam * theta**2) / (2 * m)


def penalty_gradient(theta: ndarray, lam: ndarray, m: int) -> ndarray:
    return lam / m * theta


def penalty_hessian(theta: ndarray, lam: ndarray, m: int) -> ndarray:
    return np.diag(lam / m)


def batches(m: int, batch_size: int, seed: int) -> Iterator[ndarray]:
    """The points that each step sees. They are shuffled for each pass through them."""
    epoch = 0
    while True:
        order = np.random.default_rng([seed, epoch]).permutation(m)
        for place in range(m // batch_size):
            yield order[place * batch_size : (place + 1) * batch_size]
        epoch += 1
