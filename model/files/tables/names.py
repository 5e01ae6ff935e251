"""What the words in a table's header and cells mean."""

import re
import unicodedata

from model.files.tables.number_formats import style_of


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


AREA = (
    r"area|área|sqr?[\W_]?f|metros|square|ft[²2]|(?<![a-z])(?:m[²2]|sqm|qm|sf)(?![a-z])|living|wohnfl|fläche|flaeche|"
    r"surface|superf|metr[ya]|powierzchnia|oppervlak|площадь|面积|面積"
)
SIZE = _words(rf"{AREA}|size|größe|groesse|tama[ñn]|taille")
PRICE = _words(r"price|preis|prix|pre[cç]i?o|prezzo|prijs|pris\b|cena|цена|fiyat|价格|価格")
MONEY = _words(rf"{PRICE.pattern}|cost|salary|income|revenue|rent\b|budget|profit|[$€£¥₹]")
WORTH = _words(rf"{MONEY.pattern}|value|valor|wert|miete")
RUPEES = re.compile(r"₹|\bINR\b|(?<![^\W\d])(?:Cr|cr|(?i:crores?|lacs?|lakhs?))\b")
HEAT = _words(r"temp(?:er|ér|\b|_)|kelvin|(?-i:[(\[]K[)\]])")
ASIDE = _words(
    r"(?<![a-z])(?:per|pro|por|lot|land|plot|code)(?![a-z])|/|lot_?[as]|garage|ba?se?me?n?t"
)
"""Marks a size or a price that is not the house's own, such as the price per square foot."""
INDEX = _words(
    r"|#|№|id|idx|index|n[or°º]\.?|s[lr]?\W*no\.?|row\W?(?:names?|id)?|unnamed: 0|.*[ _]id|"
    r".*(?-i:[a-z]I[Dd])"
)
LABEL = _words(r"label|class|target|diagnosis|outcome|result|categor|^y$")
MISSING = _words(r"|[-–—?.]+|n/?a|n\.a\.|nan|null|none|nil|missing|unknown|#[a-z/0]+[!?]|#n/a")
ROLE = re.compile(r"\A[xy]: (?=.)", re.DOTALL)
"""Begins a name that says outright which axis its column is."""


def folded(text: str) -> str:
    """One form for a word in any letter case, spacing or form of Unicode."""
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    return " ".join(re.sub("[\u00ad\u200b-\u200f\u2060]", "", plain).split())


def with_roles(x: str, y: str) -> list[str]:
    """Headers for two axes, marked "x: " and "y: " if the names alone would be read otherwise."""
    reverse = (x.lower() == "y" or WORTH.search(x)) and (y.lower() == "x" or SIZE.search(y))
    return [f"x: {x}", f"y: {y}"] if reverse or ROLE.match(x) or ROLE.match(y) else [x, y]


def escaped(name: str) -> str:
    """Put an apostrophe before a name that would be taken for a formula, a number or a gap."""
    return f"'{name}" if _needs_guard(name) else name


def unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_guard(cell[1:]) else cell.strip()


def _needs_guard(name: str) -> bool:
    return bool(
        re.match(r"[=+\-@'#/＝＋－＠]", name)
        or name != name.strip()
        or MISSING.fullmatch(name)
        or style_of(name).is_number
        or re.fullmatch(r"\W*\d[\d\W]*", name)
    )
