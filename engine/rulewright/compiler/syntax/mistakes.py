"""Says what is wrong with an expression that does not parse, knowing the habits that people bring along."""

from __future__ import annotations

import re
import unicodedata

import lark

from rulewright.errors import RulesError, Span, fault
from rulewright.ruleset.letters import WORD
from rulewright.ruleset.separators import WITH_SEPARATORS, number_hint
from rulewright.ruleset.tree import Scalar

_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")
# A comment that may be meant as part of the expression: `#mine`, or `# b2` for "is not b2".
_CUTTING_COMMENT = re.compile(r"[ \t]++#(?:\S| *+\S++ *+$)", re.MULTILINE)
_CLOSERS = {"(": ")", "[": "]"}

# A pattern that overlaps the place where parsing stopped, and what to write instead.
_HABITS = [
    (r"(?<=\bcan\()[^'\"()]+(?=\))", "Put the rule's name in quotes, as in can('place a stone')."),
    (r"===", "Write '==' to compare."),
    (r"!==|<>|≠|=/=|~=|/=", "Write '!=' for 'is not equal to'."),
    (r"=>|≥", "Write '>=' for 'at least'."),
    (r"=<|≤", "Write '<=' for 'at most'."),
    (r"[-+*]=|\+\+|:=", "An expression changes nothing. To change a variable, write set: {name: name + 1}."),
    (r"(?<![=!<>])=(?!=)", "Write '==' to compare two things."),
    (r"&&|\b(AND|And)\b|∧", "Write 'and'."),
    (r"\|\||\b(OR|Or)\b|∨", "Write 'or'."),
    (r"!(?!=)|¬|\b(NOT|Not)\b\s*\w*", "Write 'not'."),
    (r"~", "Write 'not' for a condition, or 'everywhere - ...' for the other cells."),
    (r"\bis\s+not\b|\bisn't\b", "Write '!=' for 'is not', or 'not in'."),
    (r"\b(is|equals)\b", "Write '==' to compare, or 'in' to ask whether a cell is in a region."),
    (r"\b(elif|elsif|elseif)\b", "Write 'else if'."),
    (
        r"\b(IF|If|THEN|Then|ELSE|Else|IN|In|FOR|For)\b\s*\w*",
        "Write 'if', 'then', 'else', 'for' and 'in' in small letters.",
    ),
    (r"\bmod\b", "Write '%' for the remainder."),
    (r"//", "Write round_down(a / b) to divide. A comment starts with ' #'."),
    (r"\*\*|\^", "There are no powers: multiply instead."),
    (r"\?", "Write a choice as: if ... then ... else ..."),
    (r"[‘’‚“”„`´]", "Write straight quotes, as in 'word'. Word processors curl them."),
    (r"[–—−‑‐]", "Write a plain '-'. Word processors turn it into a dash."),
    (r"[×·]", "Write '*' to multiply."),
    (r"÷", "Write '/' to divide."),
    (r"[{}]", "Write a list of cells in square brackets, as in [a1, b2]."),
    (r";", "Join conditions with 'and', and part a function's arguments with ','."),
    (r"\w*\.\.+\w*|\bbetween\b|(?<=\d):(?=\w)", "There are no ranges: write 1 <= x <= 3, or list the cells."),
    (r"(?<![\w.])\.[0-9]+", "Write a digit before the point, as in 0.5."),
    (r"(?<=[\w)])\.[^\W\d]\w*", "Write a function before what it applies to, as in count(mine)."),
    (r"\b[0-9]+x[0-9]+\b", "For a board of that size, give 'columns' and 'rows'. To multiply, write '*'."),
    (r"\b(no|any|cannot|can't) (legal )?moves?\b", "Say what happens to a player with no move with: stuck: lose."),
    (r"\b[0-9]+[^\W\d]\w*", "A cell's name starts with its letter, as in b2. To multiply, write '*'."),
    (r"#", "A comment cannot stand inside an expression: put it on a line above the entry. Count with count(...)."),
    (r"\b(xor|XOR)\b", "For one or the other but not both, write (a) != (b)."),
    (r"\b(contains|has|includes)\b", "Turn it round and write 'in', as in b2 in mine."),
    (r"\$\{?\w*", "Write the name by itself, without '$'."),
    (r":", "Write a choice as: if ... then ... else ..., without colons."),
    (r"['\"]", "A quote is opened here and never closed."),
]


def cut_by_comment(span: Span) -> str:
    if _CUTTING_COMMENT.match(span.source.text, span.end):
        return "The '#' starts a comment, so the expression ends before it. Count with count(...); compare with '!='."
    return ""


def explain_syntax_error(source: Scalar, error: lark.UnexpectedInput) -> RulesError:
    text = source.text
    token = getattr(error, "token", None)
    expected = getattr(error, "expected", ())
    at_end = token is not None and token.type == "$END"
    start = len(text.rstrip()) - len(text.split()[-1]) if at_end else error.pos_in_stream or 0
    end = len(text.rstrip()) if at_end else start + (len(token) if token else 1)

    for match in WITH_SEPARATORS.finditer(text):
        if match.start() < end and start < match.end() and (hint := number_hint(match[0])):
            return fault(source.span_of(*match.span()), f"'{match[0]}' is not read as one number.", hint)
    for pattern, hint in () if at_end else _HABITS:
        for match in re.finditer(pattern, text):
            if match.start() < end and start < match.end():
                return fault(source.span_of(*match.span()), f"'{match[0].strip()}' cannot be used here.", hint)
    comment = cut_by_comment(source.span)
    if (place := _unmatched_bracket(text)) is not None:
        bracket = text[place]
        if bracket in _CLOSERS:
            hint = f"Add '{_CLOSERS[bracket]}'. Inside {{...}} or [...], put quotes round an expression with a comma."
            return fault(source.span_of(place, place + 1), f"This '{bracket}' is never closed.", comment or hint)
        return fault(source.span_of(place, place + 1), f"This '{bracket}' closes nothing.", "Remove it, or open it.")

    span, found = source.span_of(start, end), text[start:end]
    words = re.findall(WORD, _QUOTED.sub("", text))
    if found == "if" or words.count("if") - words.count("for") > min(words.count("then"), words.count("else")):
        hint = "Write a choice as: if ... then ... else ..., in brackets if it is part of something larger."
        hint += " A condition that only applies in some cases ends with 'else true'." * at_end
        return fault(span, "This 'if' is not complete." if at_end else f"'{found}' does not fit here.", hint)
    if at_end and found.endswith("%"):
        return fault(span, "'%' is the remainder of a division.", "Write a share as a decimal, such as 0.5.")
    if at_end:
        return fault(span, "The expression stops too early.", comment or f"Something must follow '{text.split()[-1]}'.")
    if token is None:
        shown = f"'{found}'" if found.isascii() and found.isprintable() else unicodedata.name(found, "this character")
        return fault(span, f"An expression cannot hold {shown}.", "Remove it, or type it again.")
    if found == ",":
        return fault(span, "A ',' does not fit here.", "Put a list in square brackets; join conditions with 'and'.")
    if found == "for":
        return fault(span, "'for' does not fit here.", "It belongs in a function, as in any(... for c in mine).")
    if "NAME" in expected:
        return fault(span, f"Something is missing before '{found}'.", "A name, a number or a bracket must come first.")
    hint = "Is an operator or a comma missing? A name has no spaces, and a function's arguments go in brackets."
    return fault(span, f"'{found}' does not fit here.", hint)


def _unmatched_bracket(text: str) -> int | None:
    opened: list[int] = []
    for place, character in enumerate(_QUOTED.sub(lambda match: " " * len(match[0]), text)):
        if character in _CLOSERS:
            opened.append(place)
        elif character in _CLOSERS.values():
            if not opened:
                return place
            if _CLOSERS[text[opened[-1]]] != character:
                return opened[-1]
            opened.pop()
    return opened[-1] if opened else None
