"""Finding a person's name in a note, in the grammatical cases of Russian, Polish and Georgian."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache

from scorekeeper.plumbing.wording import language

# A case, then a postposition such as "with", then "too". Each is written onto the name.
_GEORGIAN = "(მა?|ი?სა?)?(თან|ზე|ში|თვის|გან|კენ|ვით)?(ა?ც)?"
# How a name ends, how many letters it drops, and the endings of its other cases. All are patterns.
_Declension = tuple[str, int, str]
_RUSSIAN_AND_GEORGIAN: tuple[_Declension, ...] = (
    ("а", 1, "ы|и|е|у|ой|ей"),
    ("я", 1, "и|е|ю|ей|ёй"),
    ("й", 1, "я|ю|е|и|ем"),
    ("ь", 1, "я|ю|е|и|ем|ём|ью"),
    ("[бвгджзклмнпрстфхцчшщ]", 0, "а|у|е|ом|ем|ым"),
    ("[ა-ჰ]", 0, f"ი?{_GEORGIAN}"),
    # A shorter name keeps its last vowel, and without it may be a word: ანი, and ან for "or".
    ("..[ა-ჰ]ი|ძე", 1, _GEORGIAN),
)
_POLISH: tuple[_Declension, ...] = (
    ("a", 1, "y|i|e|ie|ę|ą|o|u|iej"),
    ("[ij]a", 2, "i"),
    ("[kt]a", 2, "ce|cie"),
    ("[dgr]a", 2, "dzie|dze|rze"),
    ("[bcdfghjklłmnprsśtwz]", 0, "a|u|owi|em|iem|ie|ze|zie"),
    ("[łt]", 1, "le|cie"),
    ("e[kłr]", 2, "[kłr](a|u|owi|i?em)|le|rze"),
    ("i", 0, "ego|emu|m"),
    ("y", 1, "ego|emu|ym"),
)
_POLISH_LETTER = re.compile("[ąćęłńśźż]", re.IGNORECASE)
_GEORGIAN_LETTER = re.compile("[ა-ჰ]")


def mentions(names: Collection[str], others: Collection[str] = ()) -> Callable[[str], bool]:
    """Whether a text holds one of the names as whole words, in any grammatical case.

    Erasing cannot be undone, so another case counts only with a capital, which tells Слава from
    glory, and only if it could not be one of the `others`, as Александра could. Georgian has no
    capitals. Polish endings count only where Polish is spoken, for elsewhere Paula is not Paul.
    """
    if not names:
        return lambda text: False
    exact, asked_in_polish = _whole_words(map(re.escape, names)), language() == "pl"

    @cache
    def any_case(is_polish: bool) -> list[re.Pattern[str]]:
        declensions = _RUSSIAN_AND_GEORGIAN + _POLISH * is_polish
        return [_whole_words(_any_case(n, declensions) for n in each) for each in (names, others)]

    def is_named(text: str) -> bool:
        declined, someone_else = any_case(asked_in_polish or bool(_POLISH_LETTER.search(text)))
        return bool(exact.search(text)) or any(
            (found[0].isupper() or _GEORGIAN_LETTER.match(found))
            and not someone_else.fullmatch(found)
            for found in (match[0] for match in declined.finditer(text))
        )

    return is_named


def _whole_words(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)({'|'.join(patterns)})(?!\w)", re.IGNORECASE)


def _any_case(name: str, declensions: Sequence[_Declension]) -> str:
    def declined(word: str) -> str:
        cases = [
            f"{re.escape(word[: len(word) - dropped])}({endings})"
            for end, dropped, endings in declensions
            if re.search(f".({end})$", word.lower())
        ]
        return f"({'|'.join([*cases, re.escape(word)])})"

    return r"\s+".join(map(declined, name.split()))
