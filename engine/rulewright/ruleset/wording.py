"""The schema's `format`s: what names, words and expressions may be made of. Each check returns a fault or None."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable

from rulewright.errors import Problem
from rulewright.ruleset.letters import MARKS, NAME, NO_LETTER, WORD
from rulewright.ruleset.report import quoted
from rulewright.ruleset.separators import number_hint
from rulewright.ruleset.tree import Scalar

RESERVED = frozenset({"and", "or", "not", "if", "then", "else", "in", "for", "true", "false"})
_NAME = f"{NAME}+"  # possessive
_SIGNATURE = re.compile(rf"{_NAME}(?: *+\( *+(?:{_NAME}(?: *+, *+{_NAME})*+)? *+\))?")
_WORDED = re.compile(r'([^"]*?[^" ]) ++as ++"([^"]++)"')
TYPED_AS = {
    **dict.fromkeys("‘’‚‛“”„‟«»‹›´′″", "'"),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **{"≠": "!=", "≤": "<=", "≥": ">=", "×": "*", "÷": "/", "（": "(", "）": ")", "，": ",", "…": "..."},
}
_OUTSIDE_QUOTES = re.compile(r"""'[^']*+'|"[^"]*+"|([^\x00-\x7f])""")


def check_expression(scalar: Scalar) -> Problem | None:
    """Only what a word processor does to an expression; the rest is for the expression parser."""
    if scalar.text.isascii():
        return None
    for found in _OUTSIDE_QUOTES.finditer(scalar.text):
        if sign := found[1]:
            if sign in TYPED_AS:
                kind = {"'": "curly quote", "-": "long dash"}.get(TYPED_AS[sign], "sign")
                cause = f"The {kind} {sign} is a word processor's character."
                return Problem(scalar.span_of(*found.span()), cause, f"Type a plain {TYPED_AS[sign]} instead.")
            if unicodedata.category(sign) == "Cf":
                cause = f"There is an invisible character here (U+{ord(sign):04X})."
                return Problem(scalar.span_of(*found.span()), cause, "Delete it, or type the line again.")
    return None


def check_name(scalar: Scalar) -> Problem | None:
    text = scalar.text
    if text in RESERVED or isinstance(scalar.value, bool):
        return Problem(scalar.span, f"{quoted(text)} is a word of the rule language.", "Choose another name.")
    if re.fullmatch(_NAME, text):
        return None
    mended = re.sub(f"{NO_LETTER}+", "_", text).strip("_")
    hint = "Use letters, digits and '_', and start with a letter"
    hint += f", as in {quoted(mended)}." if re.fullmatch(_NAME, mended) else "."
    if " " in text:
        hint += " If these are several names, put commas between them."
    return check_expression(scalar) or Problem(scalar.span, f"{quoted(text)} cannot be used as a name.", hint)


def split_wording(key: str) -> tuple[str, str]:
    """A definition's signature, and the words that follow it, as in: home(p) as "<p>'s own row"."""
    found = _WORDED.fullmatch(key)
    return (found[1], " ".join(found[2].split())) if found else (key, "")


def check_signature(scalar: Scalar) -> Problem | None:
    signature, wording = split_wording(scalar.text)
    if wording:
        known = [*re.findall(_NAME, signature)[1:], "me", "opponent"]
        for found in re.finditer(f"<({WORD})>", scalar.text):
            if found[1] not in known:
                hint = f"A wording can fill in {', '.join(f'<{name}>' for name in known)}."
                return Problem(scalar.span_of(*found.span()), f"There is no argument {quoted(found[1])}.", hint)
        return check_signature(Scalar(signature, signature, scalar.span_of(0, len(signature))))
    if re.match(rf"{WORD} *(\([^()]*\))? +as ", scalar.text):
        hint = """Put it in double quotes, with no ': ' in it, as in: home as "my own row": bottom"""
        return Problem(scalar.span, "This wording cannot be read.", hint)
    if "(" not in scalar.text:
        return check_name(scalar)
    if not _SIGNATURE.fullmatch(scalar.text):
        hint = "Write a name, or a name with its arguments in brackets, as in 'rank(c, p)'."
        return Problem(scalar.span, f"{quoted(scalar.text)} cannot be defined.", hint)
    arguments: set[str] = set()
    for word in re.finditer(_NAME, scalar.text):
        span = scalar.span_of(*word.span())
        if problem := check_name(Scalar(word[0], word[0], span)):
            return problem
        if word[0] in arguments:
            return Problem(span, f"Two arguments are called {quoted(word[0])}.", "Give each its own name.")
        if word.start():
            arguments.add(word[0])
    return None


def check_word(scalar: Scalar) -> Problem | None:
    """The value of a param."""
    if not isinstance(scalar.value, str) or (is_word(scalar.text) and not re.fullmatch(r"[\d -]+", scalar.text)):
        return None
    cause = f"{quoted(scalar.text)} is not a number, a word, true or false."
    hint = number_hint(scalar.text) or "A param holds one plain value. Calculations belong under 'define'."
    return check_expression(scalar) or Problem(scalar.span, cause, hint)


def is_word(text: str) -> bool:
    return bool(re.fullmatch(rf"\w[\w{MARKS} -]*", text))


def truth_hint(text: str) -> str:
    truth = {"yes": "true", "on": "true", "1": "true", "no": "false", "off": "false", "0": "false"}.get(text.lower())
    return f"Write '{truth}'." if truth else ""


FORMATS: dict[str, Callable[[Scalar], Problem | None]] = {
    "expression": check_expression,
    "name": check_name,
    "signature": check_signature,
    "word": check_word,
}
