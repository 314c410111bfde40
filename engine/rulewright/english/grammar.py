"""The little English grammar that phrases need."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from rulewright.ruleset.letters import WORD

_IRREGULAR = {"die": "dice", "sheep": "sheep", "goose": "geese", "wolf": "wolves", "mouse": "mice", "fish": "fish"}
_OPPOSITES = (
    ("there is a", "there is no"),
    ("there is an", "there is no"),
    ("there are some", "there are no"),
    ("has a", "has no"),
    ("has an", "has no"),
    ("has some", "has no"),
    ("is odd", "is even"),
    ("is", "is not"),
    ("are", "are not"),
    ("can", "cannot"),
    ("must", "need not"),
    ("has", "does not have"),
    ("have", "do not have"),
)
_NEGATIONS = {**{no: yes for yes, no in reversed(_OPPOSITES)}, **dict(_OPPOSITES)}
_VERB = re.compile(rf"(?<![\w<])({'|'.join(sorted(_NEGATIONS, key=len, reverse=True))})(?![\w>])")
_PARTICIPLE = re.compile(r" (been|\w{3,}ed|won|lost|made|thrown|taken|drawn|seen|bet|bid|left)\b")
_SMOOTHER = (
    (r"(?<=[^s']s)'s\b", "'"),
    ("exactly 1 of empty cells", "an empty cell"),
    ("exactly 1 of", "one of"),
    ("over a run of", "over an unbroken run of"),
    ("exactly 1 steps", "one step"),
    ("one step to a neighbour (?!from)", "one step "),
    (r"(?<![\d.])1 steps", "one step"),
    ("one step to a neighbour from", "beside"),
    ("the opposite way to along", "back along"),
    (r"the opposite way to ((?:\w+ )?)forward\b", r"\1back"),
    ("the opposite way to in ", "against "),
    (r"\b(steps?|distance|going) (?=(that|the other) direction)", r"\1 in "),
)
_END_OF_HEAD = re.compile(
    r" (?:that|where|which|whose|of|in|on|at|to|from|with|without|for|beside|outside|left|since) "
)
_YOU_AND_VERB = re.compile(
    r"(?P<preposition>\b(?:for|to|of|by|from|after|than|with|at|on|but|before) )?"
    r"\b[Yy]ou (?:(?:still|just|also|only|now) )?"
    r"(?P<verb>\w*[^\Ws]s|\w+sses)\b"
)
_PLURAL = re.compile(r"^(?!(?:is|has|was|as|its|this|times)$).*([^s'ui]s|men|dice)$")
_SINGULAR_NOUNS = ("cell", "number", "piece", "player", "card", "distance")
_AFTER_YOU = {"is": "are", "has": "have", "does": "do", "was": "were", "goes": "go"}
_NO_VERBS = ("as", "plus", "minus", "times", "towards", "this", "its", "always")


def spaced(name: str) -> str:
    return name.replace("_", " ").strip()


def sentence(text: str) -> str:
    """With a capital and a full stop. A cell or a move at its start keeps its small letter."""
    first = text[:1] if re.match(r"\S*[\d@]", text) else text[:1].upper()
    return first + text[1:] + "." * (not text.endswith((".", "!", "?")))


def continuing(text: str) -> str:
    """An author's sentence, to stand within another."""
    text = " ".join(text.split()).removesuffix(".")
    return text if text[1:2].isupper() else text[:1].lower() + text[1:]


def plural(noun: str) -> str:
    if not noun[-1:].isascii():  # a word of another language
        return noun
    if noun in _IRREGULAR or re.search(r"(^| |[^u])man$", noun):
        return _IRREGULAR.get(noun, noun[:-2] + "en")
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def singular(noun: str) -> str:
    endings = (("men", "man"), ("dice", "die"), ("ies", "y"), ("sses", "ss"), ("xes", "x"), ("ches", "ch"), ("s", ""))
    return next((noun.removesuffix(many) + one for many, one in endings if noun.endswith(many)), noun)


def is_plural(phrase: str) -> bool:
    head = _END_OF_HEAD.split(re.sub(r"^\w+ [A-Z]'s ", "", f"{phrase} "))[0].split()
    nouns = (word for word in head if word in _SINGULAR_NOUNS or _PLURAL.search(word))
    return next(nouns, "cell") not in _SINGULAR_NOUNS


def agreeing(subject: str, verb: str) -> str:
    """Such as "white wins" or "defenders win". `verb` is in the singular, and may have words after it."""
    first, space, rest = verb.partition(" ")
    is_many = subject == "you" or is_plural(subject.rpartition("'s ")[2] if subject.count(" ") < 3 else subject)
    return f"{subject} {(_AFTER_YOU.get(first) or singular(first)) if is_many else first}{space}{rest}"


def possessive(noun: str) -> str:
    return noun + ("'" if re.search("[^s]s$", noun) else "'s")


def indefinite(noun: str) -> str:
    is_vowel = re.match(r"[AEFHILMNORSX]\b|(?!U\b|(?i:one|uni|use|eu))[aeiouAEIOU]", noun)
    return f"{'an' if is_vowel else 'a'} {noun}"


def negated(claim: str) -> str:
    verb = _VERB.search(claim)
    if verb and (some := re.match(r"(an?|one) (?!of )", claim)) and not verb[0].endswith(("no", "not")):
        return f"no {claim[some.end() :]}"
    if verb and verb[0] == "has no" and is_plural(claim[verb.end() :]):
        return f"{claim[: verb.start()]}has{claim[verb.end() :]}"
    if verb and verb[0] in ("has", "have") and _PARTICIPLE.match(claim, verb.end()):
        return f"{claim[: verb.end()]} not{claim[verb.end() :]}"
    if verb:
        return claim[: verb.start()] + _NEGATIONS[verb[0]] + claim[verb.end() :]
    return f"it is not so that {claim}"


def joined(parts: Sequence[str], last: str = "and") -> str:
    comma = "," * any(re.search(r",| and | or ", part) for part in parts)
    return f"{', '.join(parts[:-1])}{comma} {last} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else plural(noun)}"


def ordinal(number: str) -> str:
    """Empty if there is no short word for it."""
    return dict(zip("123456", ("first", "second", "third", "fourth", "fifth", "sixth"), strict=True)).get(number, "")


def addressed(text: str) -> str:
    """Mends the grammar round "you", where it was filled in for a name."""

    def agreeing(found: re.Match[str]) -> str:
        verb = found["verb"]
        if found["preposition"] or verb in _NO_VERBS:
            return found[0]
        return found[0].removesuffix(verb) + (_AFTER_YOU.get(verb) or singular(verb))

    return _YOU_AND_VERB.sub(agreeing, re.sub(r"\byou's\b", "your", text))


def placeholders(template: str) -> list[str]:
    return re.findall(f"<({WORD})>", template)


def with_options(template: str, given: Mapping[str, str]) -> str:
    """Each `[this|that]` becomes `this` if all its placeholders are given, and else `that`."""

    def option(found: re.Match[str]) -> str:
        full, _, short = found[1].partition("|")
        return full if given.keys() >= set(placeholders(full)) else short

    return re.sub(r"\[(.*?)\]", option, template)


def filled(template: str, given: Mapping[str, str]) -> str:
    return smoothed(re.sub(f"<({WORD})>", lambda found: given.get(found[1], found[0]), template))


def smoothed(text: str) -> str:
    for awkward, fluent in _SMOOTHER:
        text = re.sub(awkward, fluent, text)
    return text
