"""From the bytes of a text file to UTF-8."""

import codecs
import locale
from collections.abc import Iterable, Iterator

from model.errors import Refusal
from model.files.numbers import quoted
from model.files.tables.form import encoding_title


class Decoder:
    def __init__(self, encoding: str | None) -> None:
        """With None, the encoding is guessed."""
        self._named = encoding is not None
        self.encoding = "utf-8" if encoding is None else _standard(encoding)

    def to_utf8(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """ASCII is UTF-8 already. The first chunk that is not must end with a whole character."""
        decoder = codecs.getincrementaldecoder(self.encoding)() if self._named else None
        try:
            for chunk in chunks:
                if not decoder and (not chunk.isascii() or b"\0" in chunk):
                    self.encoding = _guess(chunk)
                    decoder = codecs.getincrementaldecoder(self.encoding)("replace")
                if decoder:
                    chunk = decoder.decode(chunk).replace("\ufeff", "").encode()
                yield chunk
        except UnicodeError as error:
            title = encoding_title(self.encoding)
            raise Refusal(f"The file is not written in the encoding {title}.") from error


def _standard(name: str) -> str:
    try:
        "a".encode(name)  # Python also has codecs that are not for text.
    except (LookupError, ValueError) as error:
        raise Refusal(
            f"There is no encoding {quoted(name)}. Some common ones are utf-8, windows-1252, "
            "windows-1251, gbk and shift-jis."
        ) from error
    return codecs.lookup(name).name


def _guess(chunk: bytes) -> str:
    """The first candidate in which the bytes are valid.

    A lone £ or ² makes sense in most encodings, so each candidate more would spoil the others.
    Any bytes are Latin-1, which keeps the figures of a file whose letters are in another alphabet.
    """
    from charset_normalizer import from_bytes

    candidates = ["utf-8", "utf-16", "utf-32", locale.getencoding(), "cp1252", "latin-1"]
    # Figures are not prose, so all that may count is whether the bytes are valid.
    matches = from_bytes(
        chunk,
        cp_isolation=candidates,
        steps=1,
        chunk_size=1,
        threshold=99,
        language_threshold=99,
        preemptive_behaviour=False,
    )
    valid = [_standard(n) for m in matches if "\0" not in str(m) for n in m.could_be_from_charset]
    if not valid:
        raise Refusal(
            "That is not a table, or its encoding is not known: it has NUL characters, as a "
            "picture does. Save a table as CSV in UTF-8."
        )
    return min(valid, key=[*map(_standard, candidates), *valid].index)
