"""What the lab says of practice, of one update, and of a game, in whole sentences."""

from model.descent.worked_step import Section, figure, operand
from model.display import fixed, lowered, number, percentage, plural
from model.labs.checkers.features import FEATURES
from model.labs.checkers.games import Turn, Weights
from model.labs.checkers.match import Match
from model.labs.checkers.notation import side
from model.labs.checkers.problem import USUAL_ALPHA, Practice
from model.labs.checkers.rules import BIT, QUIET_LIMIT, Move, Position, moves
from model.labs.checkers.standing import OVERSHOT, Standing
from model.running.history import Record
from model.running.status import Fix, State, Status

RECENT = 10
TOO_OFTEN = 0.04
"""At the usual α no update overshoots."""
DIGITS = 4
DRAW = f"each side has made {QUIET_LIMIT // 2} moves with no capture and no man moved"
RULES = (
    "A man steps forwards along a diagonal. It captures by jumping over a piece to the empty "
    "square beyond. If you can capture you must, and the piece jumps on while it can.\n\n"
    "A man that reaches the far row becomes a king, which also goes backwards.\n\n"
    f"You lose if you cannot move. It is a draw once {DRAW}."
)
MEASURE = (
    "Its score in recent test games against a program that looks as far ahead, but only counts "
    "pieces. A win is 1, a draw ½ and a loss 0. It learns nothing from the tests."
)
NO_GAME = "Press Play, and it practises by playing both sides."
LOST_GAME = "This game cannot be played again from what was saved."
OUTGROWN = "It has practised more since: press New game to meet it."
UNDONE = "Its answer is undone. Redo it, or take back your move."


def status(problem: Practice, record: Record, ending: State | None) -> Status:
    now, settings = Standing.read(record.states[-1]), problem.settings
    recent = record.states[1:][-RECENT:, OVERSHOT]
    if len(recent) and recent.mean() > TOO_OFTEN and settings.alpha > USUAL_ALPHA:
        return Status(
            State.OVERSHOOTING,
            f"α is too large: in a recent game, {percentage(float(recent.max()))} of the updates "
            "carried the value past its target.",
            Fix(
                f"Begin again with α = {number(USUAL_ALPHA)}",
                {"alpha": USUAL_ALPHA},
                Standing().row,
            ),
        )
    state = State.FINISHED if now.games >= settings.games else State.PRACTISING
    if not any(settings.habits.seen):
        return Status(state, "Every feature is off, so it can learn nothing.", falls_short=True)
    if not any(now.weights):
        return Status(state, "It knows nothing yet: every weight is 0.")
    played = f"It has played {plural(now.games, 'game')} against itself"
    if state is State.PRACTISING:
        return Status(state, f"{played}, and it learns from each surprise.")
    if now.games and now.habits != settings.habits:
        return Status(state, f"{played}. Press Replay to practise again with the new settings.")
    return Status(state, f"{played}. Can you beat it now?")


def king_worth(weights: Weights) -> str:
    men, kings = weights[:2]
    if men <= 0 or kings <= 0:
        return ""
    return f"Kings ÷ Men: a king is worth {number(kings / men, 2)} men."


def move_of(turn: Turn) -> Move | None:
    return next((move for move in moves(turn.position) if move.after == turn.following), None)


def turn_words(turn: Turn) -> str:
    """What happened at one position of a game against itself."""
    mover, black = side(turn.position[3]), turn.position[3]
    if move := move_of(turn):
        did = f"Next, {mover} plays {move}{', picked by chance' if turn.random else ''}."
        found = f"Looking ahead gave {fixed(turn.target, 2)}"
    else:
        did = f"{side(not black)} wins." if turn.target else f"It is a draw: {DRAW}."
        found = f"The reward is {fixed(turn.target, 0)}"
    return (
        f"{did} The value for {mover} was {fixed(turn.value, 2)}. "
        f"{found}: a surprise of {fixed(turn.surprise, 2)}."
    )


def occupant(position: Position, square: int | None) -> str:
    """For someone who cannot see the board."""
    if square is None:
        return "A light square"
    mine, theirs, kings, black = position
    if not (mine | theirs) & (bit := BIT[square]):
        return f"Square {square}, empty"
    return f"Square {square}, {side(bool(mine & bit) == black)} {'king' if kings & bit else 'man'}"


def match_words(match: Match) -> str:
    """Whose turn it is, and what the rules demand."""
    play, outcome = match.play, match.outcome
    if outcome == "drawn":
        return f"It is a draw: {DRAW}."
    if outcome:
        left = "no legal move" if play.position[0] else "no pieces left"
        return f"You win: it has {left}." if outcome == "won" else f"It wins: you have {left}."
    if not match.users_turn:
        return "It is thinking…"
    if not play.last:
        return "You have Black, and move first. Click a piece, then where it should go."
    if play.legal[0].taken:
        return f"It played {play.last}. You must capture: a jump may never be refused."
    return f"It played {play.last}. Your move."


def sections(turn: Turn | None, alpha: float) -> list[Section]:
    """One update, with its numbers."""
    rule = "θⱼ := θⱼ + α · (target − V) · xⱼ"
    same = Section(
        "The same rule as for houses",
        ["θⱼ := θⱼ + α · (y − h) · xⱼ"],
        remark="That is the housing lab’s step for one house. Here V stands for h. Nobody gives "
        "the right answer y, so the program makes its own target.",
    )
    if turn is None:
        remark = "Watch a game of practice, and the update at each move is worked out here."
        return [Section("The update", [rule], remark=remark), same]
    titles = [feature.title for feature in FEATURES.values()]
    used = [j for j, x in enumerate(turn.x) if x]
    total = sum(turn.before[j] * turn.x[j] for j in used)
    surprise = operand(turn.surprise, DIGITS)
    return [
        Section(
            f"The value, for {side(turn.position[3])}",
            ["V = tanh(θ₁x₁ + … + θ₉x₉)"],
            [
                *(
                    f"{titles[j]}: {figure(turn.before[j], DIGITS)} · {operand(turn.x[j], DIGITS)}"
                    for j in used
                ),
                f"V = tanh({figure(total, DIGITS)}) = {figure(turn.value, DIGITS)}",
            ],
            "Features that are 0 here are left out. tanh keeps V between −1 and 1.",
        ),
        Section(
            "The surprise",
            ["target − V"],
            [
                f"{figure(turn.target, DIGITS)} − {operand(turn.value, DIGITS)} "
                f"= {figure(turn.surprise, DIGITS)}"
            ],
            "The target is the value after its best move, the best reply and any captures."
            if turn.following
            else "The game is over, so the target is the reward: −1 for a loss, or 0 for a draw.",
        ),
        Section(
            "The update",
            [rule],
            [
                f"θ{lowered(j + 1)} := {figure(turn.before[j], 6)} + {figure(alpha)} · {surprise} "
                f"· {operand(turn.x[j], DIGITS)} = {figure(turn.after[j], 6)}"
                for j in used
            ],
            "" if used else "Every feature is 0 here, so no weight moves.",
        ),
        same,
    ]
