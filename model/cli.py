"""The `descent` command: the labs without a window."""

import argparse
import errno
import gc
import io
import json
import os
import re
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from types import ModuleType
from typing import Any, NoReturn, TextIO

from model.commands.waiting import sign_of_life
from model.errors import Refusal
from model.labs import LABS

SHOW = "show", "report saved work as it was seen, and mark homework", "homework"
NEGATIVE = re.compile(r"-\.?\d")
SHIELD = " "
"""argparse takes -1e-3 for an option, but not once this stands before it."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{' '.join(message.split())} (see {self.prog} --help)")


class _Once(argparse.Action):
    """Stores an option's value, and refuses a second, which would silently replace the first."""

    def __init__(self, type: Callable[[str], object] = str, **details: Any) -> None:
        @wraps(type, updated=())
        def convert(word: str) -> object:
            # Newer versions of argparse take the next option in place of a missing value.
            if isinstance(self.nargs, int) and word.startswith("--"):
                raise argparse.ArgumentTypeError(f"expected {self.nargs} arguments")
            bare = word.removeprefix(SHIELD)
            return type(bare if NEGATIVE.match(bare) else word)

        super().__init__(type=convert, **details)
        self._given = False

    def __call__(
        self, parser: object, namespace: object, values: object, option_string: object = None
    ) -> None:
        if self._given:
            raise argparse.ArgumentError(self, "it is given twice; give it only once")
        self._given = True
        setattr(namespace, self.dest, values)


def main(words: Sequence[str] | None = None) -> int:
    # Starting a pool of threads takes longer than these small products do.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would write a file or pipe without θ.
            stream.reconfigure(encoding="utf-8", errors="replace")
    words = sys.argv[1:] if words is None else words
    parser = _Parser(prog="descent", description="Descent Lab without a window.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    of_labs = [(entry.command, entry.summary, f"labs.{key}") for key, entry in LABS.items()]
    for name, about, package in (*of_labs, SHOW):
        command = commands.add_parser(name, help=about, description=about.capitalize() + ".")
        if name in words[:1]:
            module = _imported(f"model.{package}.command")
            command.register("action", None, _Once)
            module.add_arguments(command)
            command.add_argument("--json", action="store_true", help="print one JSON object")
            command.set_defaults(run=module.run)
            words = _file_first(words, command)
    try:
        options = parser.parse_args([SHIELD + w if NEGATIVE.match(w) else w for w in words])
        with sign_of_life(sys.stderr):
            report = options.run(options)
    except Refusal as refusal:
        hint = getattr(refusal, "option", "")
        _say(f"descent: {' '.join(str(refusal).splitlines())}{f' Use {hint}.' if hint else ''}")
        return 1
    except MemoryError:
        _say("descent: There is not enough memory for this file.")
        return 1
    except KeyboardInterrupt:
        return 130
    if options.json:
        _write(sys.stdout, json.dumps(report.facts, allow_nan=False))
        _say("\n".join(report.notes))
    elif report.for_programs:
        _write(sys.stdout, *report.lines)
        _say("\n".join(report.notes))
    else:
        _write(sys.stdout, *report.notes, *report.lines)
    return int(report.failed or report.facts.get("status") == "diverged")


def _file_first(words: Sequence[str], command: argparse.ArgumentParser) -> Sequence[str]:
    """`fit --predict 1650 FILE`: an option of any number of values would take FILE as one."""
    if len(words) < 2 or not words[1].startswith("--"):
        return words
    greedy = {
        name for each in command._actions if each.nargs == "+" for name in each.option_strings
    }
    option = ""
    for place, word in enumerate(words):
        option = word if word.startswith("--") else option
        if option in greedy and os.path.isfile(word):  # noqa: PTH113
            return [words[0], word, *words[1:place], *words[place + 1 :]]
    return words


def _imported(name: str) -> ModuleType:
    """All that an import makes is kept, so looking through it for garbage only takes time."""
    collecting = gc.isenabled()
    gc.disable()
    module = import_module(name)
    if collecting:
        gc.freeze()
        gc.enable()
    return module


def _say(text: str) -> None:
    if text:
        _write(sys.stderr, text)


def _write(stream: TextIO, *lines: str) -> None:
    """A reader such as `head` may stop early. Windows calls that an invalid argument."""
    try:
        print(*lines, sep="\n", file=stream, flush=True)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # Python flushes again at exit.
