import pytest

from model.notation import Notation


@pytest.mark.parametrize(
    ("lecture", "newer"),
    [
        ("h(x) = θ₀ + θ₁x", "f(x) = b + wx"),
        ("h = θ′₀ + θ′₁z", "f = b′ + w′z"),
        ("g(θ₀ + θ₁x₁ + θ₂x₂ + θ₁₀x₁₀)", "g(b + w₁x₁ + w₂x₂ + w₁₀x₁₀)"),
        ("θⱼ ← θⱼ − α·∂J/∂θⱼ", "wⱼ ← wⱼ − α·∂J/∂wⱼ"),
        ("J(θ), J(θ′), J(θ₀, θ₁), J(θ₁)", "J(w, b), J(w′, b′), J(w, b), J(w)"),
        ("g₀ = 2, g₁ = 3, g(z)", "g_b = 2, g_w = 3, g(z)"),
        ("θ ← θ − α · g", "(w, b) ← (w, b) − α · g"),
        ("Each θ moves. Both θs do.", "Each parameter moves. Both parameters do."),
        ("It is written θ, said “theta”.", "It is written (w, b)."),
        ("θ is said “theta”. θ₀ is the height.", "b is the height."),
        (r"$h_\theta(x) = \theta_0 + \theta_{1} x$", "$f(x) = b + w x$"),
        ("f(x) = b + Σ aᵢ, ½‖w‖², 5 km/h, the “θ₀” column", None),
    ],
)
def test_the_newer_notation(lecture, newer):
    assert Notation.newer_for(1, []).write(lecture) == (newer or lecture)
    assert Notation().write(lecture) == lecture


def test_with_several_features_w_keeps_its_index():
    assert Notation.newer_for(2, []).write("θ₁ now") == "w₁ now"


@pytest.mark.parametrize("name", ["θ", "h", "θ₁ of the arm (rad)", "h(x) [raw]", "J(θ) again"])
def test_the_users_words_stay(name):
    write = Notation.newer_for(1, [name]).write
    assert write(f"Chance of {name}, h(x), θ₀, J(θ)") == f"Chance of {name}, f(x), b, J(w, b)"
    if len(name) > 8:
        assert write(name[:8] + "…") == name[:8] + "…"
