"""What a student does at each step of the built-in lessons.

A step is a list of actions. All but the last are near misses, which must not pass it.
"""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.gui.user import HOUSES, least_squares


def press(name):
    return lambda user: user.press(name)


def answers(*starts):
    def choose(start):
        def act(user):
            choices = user.window.library.session.step.choices
            user.press(next(choice.text for choice in choices if choice.text.startswith(start)))

        return act

    return [choose(start) for start in starts]


def typed(name, text):
    return lambda user: user.type(name, text)


def steps(count):
    def act(user):
        for _ in range(count):
            user.settle()
            user.press(user.lab.transport.step.accessibleName())

    return act


def then(*actions):
    def act(user):
        for action in actions:
            action(user)

    return act


def finish(user):
    user.finish()


def play(user):
    """Play briskly. Flat out, one frame could pass over all that a step is waiting to see."""
    QTest.keyClick(user.find("Speed"), Qt.Key.Key_Home)
    while user.read("Steps a second") != "200 / s":
        QTest.keyClick(user.find("Speed"), Qt.Key.Key_Right)
    user.press("Play")


def rate(text):
    return typed("Learning rate α", text)


def try_rate(text):
    return then(rate(text), press("Reset"), finish)


def drag_handle(side):
    def act(user):
        theta, handle = least_squares(user.points), user.lab.hand.handles()[side]
        user.drag((handle.x, handle.y), (handle.x, theta[0] + theta[1] * handle.x))

    return act


def click_map(line):
    def act(user):
        place = user.moment.problem.objective.from_user(line(user))
        user.click(*place, plot=user.find("Cost map"))

    return act


def best_line(user):
    return least_squares(user.points)


def dear_line(user):
    return least_squares([(x, y) for x, y in user.points if y > 150_000 + 50 * x])


def drag_centre(user):
    user.drag(tuple(user.moment.position[2:4]), (24, 800))


def move_a_speaker(user):
    QTest.keyClick(user.lab.stage.room, Qt.Key.Key_Left, Qt.KeyboardModifier.ShiftModifier)


PLAYS = {
    "What learning is": [
        [lambda user: user.add(HOUSES[:4]), lambda user: user.add(HOUSES[4:])],
        answers("The number", "How steep", "How far"),
        answers("Regression", "Classification"),
        answers("Spotting", "Forecasting", "Sorting"),
    ],
    "The hypothesis": [
        answers("Each extra square foot adds", "Every", "Each extra square foot takes"),
        [press("Move the line myself"), drag_handle(0), drag_handle(1)],
        [typed("Predict", "200"), typed("Predict", "2,000")],
        [typed("Predict", "3000"), typed("Predict", "20000")],
    ],
    "The cost": [
        [press("Best line"), press("Errors")],
        [press("Errors"), press("Squares")],
        answers("3 times", "The same", "9 times"),
        [click_map(lambda user: best_line(user) * 1.3), click_map(best_line)],
        [press("Residuals"), press("3D bowl")],
    ],
    "Gradient descent": [
        [press("New start"), steps(1)],
        [steps(2), steps(1)],
        answers("1", "12", "3"),
        [steps(5), finish],
        answers("α gets", "Fewer", "The slope"),
    ],
    "The learning rate": [
        [
            then(finish, press("Reset"), lambda user: user.pause(), press("Reset")),
            rate("0.001"),
            play,
        ],
        [then(steps(6), press("Reset")), rate("1.8"), steps(5)],
        [steps(6), rate("2.5"), finish],
        [finish, try_rate("0.3"), try_rate("0.9")],
        answers("Wait", "A larger", "A smaller"),
    ],
    "Why features are scaled": [
        [steps(2), press("Scale the feature")],
        [steps(3), play],
        [steps(6), rate("0.000001"), finish],
        [steps(3), press("Scale the feature"), finish],
        answers("Which", "The prices", "How soon"),
    ],
    "Local optima": [
        [steps(3), finish],
        [steps(3), finish],
        [finish, then(click_map(dear_line), finish)],
        answers("Keep", "Use", "Try"),
    ],
    "Tumours, and what a kernel adds": [
        [steps(3), finish],
        [typed("Predict", "2"), typed("Predict", "5")],
        [steps(3), finish],
        [finish, then(lambda user: user.choose("Kernel", "RBF (curved)"), finish)],
        [then(typed("Narrowness γ", "5"), finish), then(typed("Narrowness γ", "50"), finish)],
    ],
    "Clusters": [
        [press("New start"), steps(1)],
        [steps(2), finish],
        [typed("Clusters k", "4"), typed("Clusters k", "6"), typed("Clusters k", "5")],
        [finish, then(drag_centre, finish)],
    ],
    "The cocktail party": [
        [press("Hear voice 1"), press("Hear microphone 1")],
        answers("Supervised", "Unsupervised"),
        [steps(1), then(press("Hear it learn"), finish)],
        [finish, then(move_a_speaker, finish)],
        answers("It would", "The voices"),
    ],
}
