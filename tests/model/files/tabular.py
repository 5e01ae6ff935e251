"""Six synthetic houses, and ways to write them down and read them back."""

from model.files.extraction.choice import choose
from model.files.extraction.extract import extract
from model.files.tables.sources import parse_table

SIZES = [1250, 980, 2104, 1675, 3010, 1420]
PRICES = [310_000, 255_000, 1_480_000, 402_500, 1_725_000, 338_000]


def rows(pattern):
    """A line for each house, from a format string or a function of x and y."""
    write = pattern if callable(pattern) else lambda x, y, i: pattern.format(x=x, y=y, i=i)
    return "".join(
        write(x, y, i) + "\n" for i, (x, y) in enumerate(zip(SIZES, PRICES, strict=True), 1)
    )


def use(table, **options):
    if table.question:
        raise table.question
    return extract(table, choose(table, **options))


def read(text, **options):
    return use(parse_table(text), **options)


def pairs(found):
    return list(zip(found.points.x.tolist(), found.points.y.tolist(), strict=True))


def names(found):
    return found.axes.x.label, found.axes.y.label


HOUSES = list(zip(SIZES, PRICES, strict=True))
PLAIN = "size,price\n" + rows("{x},{y}")
LOTS = "lot,size,price\n" + rows("L{i},{x},{y}")
