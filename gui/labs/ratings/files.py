"""Tables of ratings in, and the guesses out."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from gui import dialogs
from gui.importing.roles import Source, ask_roles
from gui.labs.lab import Lab
from gui.labs.ratings.audience import Audience
from gui.state.document import UNTITLED
from gui.state.naming import suggest
from gui.tasks import run_task
from model.content import Content
from model.data import held_out
from model.data.dataset import Dataset
from model.display import plural
from model.errors import Refusal
from model.files.exports.spreadsheet import TABLES, table_columns, write_table
from model.files.tables.sources import parse_table, read_table
from model.labs.ratings import layouts, lists
from model.labs.ratings.reading import Found
from model.progress import Progress
from model.running.pace import USUAL_SPEED

HELD, FEWEST_TO_HOLD = 0.1, 500


@dataclass(frozen=True)
class RatingFiles:
    lab: Lab
    audience: Audience

    def open(self, path: Path, ask: bool = False) -> None:
        """The layout is always a guess, so it is always shown."""
        source = partial(read_table, path, names=layouts.castings()["rows"].names)
        self._take(f"“{path.name}”", source, path)

    def paste(self, text: str) -> None:
        if not text.strip():
            raise Refusal("The clipboard holds no table. Copy some ratings first.")
        names = layouts.castings()["rows"].names
        self._take("the pasted table", lambda form, _: parse_table(text, form, names), None)
        self.lab.document.mark_unsaved()  # Unlike a file, it cannot be opened again.

    def save_guesses(self) -> None:
        """For whomever the list is for."""
        if (advice := self.audience.advice(self.audience.person)) is None:
            raise Refusal("There are no guesses to export yet.")
        self._save("guesses", partial(lists.every_guess, advice))

    def save_lists(self) -> None:
        if (moment := self.lab.player.moment) is None:
            raise Refusal("There are no recommendations to export yet.")
        learnt = moment.problem.learnt(moment)
        self._save("recommendations", partial(lists.for_everyone, moment.problem, learnt))

    def _save(self, what: str, make: Callable[[Progress], Dataset]) -> None:
        name = suggest(self.lab.document, f" {what}.csv", dialogs.usual_folder())
        path = dialogs.path_to_save(self.lab, "Export", name, TABLES)

        def write(progress: Progress) -> None:
            write_table(path, *table_columns(make(progress)), progress)

        run_task(self.lab, f"Saving “{path.name}”…", write)

    def _take(self, what: str, source: Source, path: Path | None) -> None:
        found = ask_roles(self.lab, what, source, *layouts.castings(path).values()).value
        content = run_task(self.lab, "Taking the ratings…", lambda _: _content(found))
        self.lab.ask_to_save()
        self.lab.document.take(content, path.stem if path else UNTITLED, "import ratings")
        self.lab.player.set_speed(max(self.lab.player.speed, USUAL_SPEED))
        held = int(held_out.marks(content.table, self.lab.document.settings.roles).sum())
        if held and found.held is None:
            self.lab.noticed.emit(
                f"{plural(held, 'rating')} are held out, to test the guesses. The Train page "
                "can change that."
            )


def _content(found: Found) -> Content:
    if found.held is None and len(found.given) >= FEWEST_TO_HOLD:
        found = replace(found, held=held_out.drawn(len(found.given), HELD, 0))
    return found.content
