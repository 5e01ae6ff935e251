"""The `.homework` file: a ZIP archive of the answers, the lesson and each step's document."""

import io
import re
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from model.errors import Refusal
from model.files import document
from model.files.atomic import replacing
from model.files.reading import check_size, opened
from model.homework.answers import Answers, Homework, Work
from model.lessons.lesson import Lesson

VERSION = 1
ANSWERS = "answers.json"
HANDOUT = "lesson/"
PLAIN_NAME = re.compile(r"(?!\.+$)[^/\\:\0]+")


@dataclass(frozen=True)
class _Version:
    version: int


def handout(path: Path, lesson: Lesson) -> dict[str, bytes]:
    """The lesson's file, and then those beside it that it names."""
    names = [path.name, *(name for step in lesson.steps for name in step.files)]
    found = {}
    for name in dict.fromkeys(names):
        with opened(path.parent / name) as (file, _):
            found[name] = file.read()
    return found


def unpack(homework: Homework, folder: Path) -> Path:
    """Put the lesson and its data in a folder, and give the lesson's file."""
    for name, data in homework.handout.items():
        with replacing(folder / name) as file:
            file.write(data)
    return folder / next(iter(homework.handout))


def save(path: Path, homework: Homework) -> None:
    fields = {"version": VERSION} | msgspec.to_builtins(homework.answers)
    with replacing(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.comment = homework.origin.encode(errors="replace")
        archive.writestr(ANSWERS, msgspec.json.format(msgspec.json.encode(fields)))
        for name, data in homework.handout.items():
            archive.writestr(HANDOUT + name, data)
        for folder, documents in (("work", homework.work), ("done", homework.proof)):
            for place, work in sorted(documents.items()):
                archive.writestr(_member(folder, place), work.data)


def load(path: Path) -> Homework:
    with opened(path) as (file, _):
        try:
            with ZipFile(file) as archive:
                check_size(sum(member.file_size for member in archive.infolist()))
                if msgspec.json.decode(archive.read(ANSWERS), type=_Version).version <= VERSION:
                    return _read(archive)
        except Refusal as refusal:
            raise Refusal(f"“{path.name}” cannot be read. {refusal}") from refusal
        # The archive's checksums catch damage, which its readers report in a dozen ways.
        except Exception as error:
            raise Refusal(f"“{path.name}” is damaged, or is not a homework file.") from error
    raise Refusal(f"“{path.name}” was saved by a newer Descent Lab. Update to open it.")


def _read(archive: ZipFile) -> Homework:
    answers = msgspec.json.decode(archive.read(ANSWERS), type=Answers)
    members = archive.namelist()
    names = [member.removeprefix(HANDOUT) for member in members if member.startswith(HANDOUT)]
    names = sorted(filter(PLAIN_NAME.fullmatch, names), key=lambda n: n.lower()[-5:] != ".toml")
    if not names or not 0 <= answers.place < len(answers.steps):
        raise ValueError("it has no lesson, or no such step")

    def documents(folder: str) -> dict[int, Work]:
        return {
            place: Work(document.read(io.BytesIO(data := archive.read(name)), len(data), name))
            for place in range(len(answers.steps))
            if (name := _member(folder, place)) in members
        }

    files = {name: archive.read(HANDOUT + name) for name in names}
    origin = archive.comment.decode(errors="replace")
    return Homework(answers, files, documents("work"), documents("done"), origin=origin)


def _member(folder: str, place: int) -> str:
    return f"{folder}/step-{place + 1}{document.SUFFIX}"
