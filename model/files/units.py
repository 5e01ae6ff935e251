"""The words and signs that stand beside a number: currencies, multipliers and units."""

import re
from itertools import pairwise

SYMBOLS = "$¢£¤¥֏৳฿₠-⃀＄￡￥￦"
CODES = (
    "USD|EUR|GBP|JPY|CNY|RMB|INR|CAD|AUD|NZD|CHF|SEK|NOK|DKK|PLN|CZK|HUF|RON|BGN|RUB|UAH|TRY|BRL|"
    "MXN|ARS|CLP|COP|PEN|ZAR|NGN|KES|EGP|AED|SAR|ILS|PKR|BDT|LKR|IDR|MYR|SGD|HKD|TWD|THB|VND|PHP|KRW"
)
CURRENCY = (
    rf"(?:[A-Z]{{0,3}} ?[{SYMBOLS}]|(?i:{CODES}|euros?|dollars?|rs|rp|kr|zł|kč|lei|руб|грн)\.?"
    r"|S?Fr\.?|RM|TL|R|元|円|원)"
)
"""A pattern for one currency."""

POWERS = {
    word: power
    for power, words in {
        3: "k thousand tsd tys тыс 千",
        4: "万 萬 만",
        5: "lac lacs lakh lakhs",
        6: "m mm mn mln mio million millions millionen млн",
        7: "cr crore crores",
        8: "億 亿 억",
        9: "b bn billion mrd млрд",
    }.items()
    for word in words.split()
}
"""The power of ten that each multiplier stands for."""
MONEY_ONLY = {"m", "mm", "b", "B"}
"""Multipliers that mean something else, such as metres, unless the number is money."""
RUPEES_ONLY = {"L": 5, "CR": 7}
"""Lakh and crore, which elsewhere are litres and credit."""

SPELLINGS = {
    spelling: unit
    for unit, spellings in {
        "ft²": "ft² ft2 ft^2 sqft sf sft sqfeet squarefeet squarefoot squareft",
        "m²": "m² m2 m^2 ㎡ sqm qm mq м² м2 квм sqmeter sqmeters sqmetre sqmetres squaremeter "
        "squaremeters squaremetre squaremetres",
        "$": "$ us$ usd $usd dollar dollars",
        "€": "€ eur euro euros",
        "£": "£ gbp",
        "₹": "₹ inr rs",
        "zł": "zł pln",
        "R$": "r$ brl",
        **{unit: unit for unit in ("%", "mm", "cm", "km", "ft", "kg")},
    }.items()
    for spelling in spellings.split()
}

MONTHS = (
    "january february march april may june july august september october november december "
    "januar februar märz mai juni juli oktober dezember mrz "
    "janvier février mars avril juin juillet août septembre octobre novembre décembre "
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre "
    "janeiro fevereiro março maio junho julho setembro outubro novembro dezembro "
    "gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre "
    "januari februari maart mei maj augustus "
    "января февраля марта апреля мая июня июля августа сентября октября ноября декабря"
)
OTHER_TIMES = (
    "monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun "
    "spring summer autumn fall winter"
)
CALENDAR = {month[:end] for month in MONTHS.split() for end in (3, 4, None)} - {"set", "gen", "mag"}
"""The months, in full and cut short, but for those that are units too."""
CALENDAR |= set(OTHER_TIMES.split())
PERIOD = re.compile(r"[qkhtsw]\d\d?|[ap]\.?m\.?")
"""A quarter, a half, a term, a week or a time of day."""


def is_calendar(text: str) -> bool:
    """Whether the words beside a number make a date or a time of it, as "May" and "Q2" do."""
    words = re.findall(r"(?<![^\W\d]|/)[^\W\d_][\w.]*", text.lower())
    return any(word.rstrip(".") in CALENDAR or PERIOD.fullmatch(word) for word in words)


def standard(unit: str) -> str:
    """Give all the spellings of a unit one form: "Sq. Ft." and "sqft" are both "ft²"."""
    return SPELLINGS.get(re.sub(r"[ .]", "", unit.lower()), unit)


def is_currency(unit: str) -> bool:
    return re.fullmatch(CURRENCY, unit) is not None


def is_known(unit: str) -> bool:
    return is_currency(unit) or standard(unit) in SPELLINGS.values()


def singular(unit: str) -> str:
    """Make "3 beds" and "1 Bed" agree, but not "ms" and "m"."""
    word = unit.rstrip(".")
    return word.lower().removesuffix("s") if len(word) > 2 else word


def named_in(header: str) -> set[str]:
    """The units that a header such as "total_sqft" or "Price (€)" states."""
    words = re.findall(rf"[A-Z]?[{SYMBOLS}%]|[^\W_]+", header)
    brackets = re.findall(r"[(\[]([^()\[\]]+)[)\]]", header)
    pairs = map("".join, pairwise(words))
    return {standard(w) for w in (*words, *pairs) if is_known(w)} | set(map(standard, brackets))
