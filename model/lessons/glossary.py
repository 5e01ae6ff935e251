"""The terms that a lesson can link to. They are the rows of a table in the manual."""

import re

ROW = re.compile(r"^\| \*\*(.+?)\*\* \| (.+) \|$", re.MULTILINE)


def meaning(term: str, page: str) -> str:
    """The term and what it means, whatever its capitals. `page` is the glossary's Markdown."""
    for name, words in ROW.findall(page):
        if name.casefold() == term.casefold():
            return f"What “{name}” means: {words}"
    return f"“{term}” is not in the glossary."
