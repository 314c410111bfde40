"""What `--keep` protects."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from rulewright.errors import UsageError, suggest
from rulewright.ruleset import Ruleset
from rulewright.ruleset.merging import bare_name, holds_rules
from rulewright.ruleset.tree import Mapping, Node, words_in
from rulewright.suggest.changes import Change, KeyPath, entries
from rulewright.suggest.original import Original

_NAMED = ("params", "pieces", "variables", "decks", "define")
_WHOLE = ("board", "setup", "score", "stuck", "moves", "end", "pieces", "params")  # can be kept even if not written


def keepable(rules: Ruleset) -> dict[str, list[KeyPath]]:
    """The places of each name. Rules in different places may share one."""

    def walk(path: KeyPath, node: Node) -> Iterator[tuple[str, KeyPath]]:
        for key, child in node.entries.items() if isinstance(node, Mapping) else ():
            if path and (holds_rules(path) or (len(path) == 1 and path[0] in _NAMED)):
                yield _identity((*path, key))[-1], _identity((*path, key))
            yield from walk((*path, key), child)

    found: dict[str, list[KeyPath]] = {}
    for name, path in (*walk((), rules.tree), *((name, (name,)) for name in _WHOLE)):
        found.setdefault(name, []).append(path)
    return found


def checked_names(rules: Ruleset, names: Iterable[str]) -> tuple[str, ...]:
    """A name may hold commas. If the game has no such name, they stand between several."""
    known = keepable(rules)
    given = [names] if isinstance(names, str) else names
    parts = [part.strip() for name in given for part in ([name] if name.strip() in known else name.split(","))]
    for name in parts:
        if name not in known:
            raise UsageError(f"There is no rule or param '{name}' to keep. {suggest(name, known, 'There are')}")
    return tuple(dict.fromkeys(parts))


class Kept:
    """A kept part stays as it is, and so do the params and definitions that it reads."""

    def __init__(self, original: Original, names: Iterable[str]) -> None:
        self._tree, known = original.rules.tree, keepable(original.rules)
        self._paths = [path for name in names for path in known[name]]
        self._params = {path[1] for path in self._paths if path[0] == "params" and path[1:]}
        read = original.words_behind(self._node(path) for path in self._paths if path[0] != "params")
        self._paths += [(section, word) for word in read for section in ("params", "define")]
        if any(path[0] == "moves" and len(path) < 3 for path in self._paths):
            self._paths.append(("require",))

    def allows(self, change: Change) -> bool:
        for path, _ in entries(change.rules):
            path, old = _identity(path), self._node(_identity(path))
            if any(path[: len(kept)] == kept[: len(path)] for kept in self._paths):
                return False
            if old and self._params & words_in(old):  # the param would no longer decide what it did
                return False
        return True

    def _node(self, path: KeyPath) -> Node | None:
        node: Node | None = self._tree
        for depth in range(len(path)):
            children = node.entries if isinstance(node, Mapping) else {}
            named = {_identity((*path[:depth], key))[-1]: it for key, it in children.items()}
            node = named.get(path[depth])
        return node


def _identity(path: KeyPath) -> KeyPath:
    return ("define", bare_name(path[1]), *path[2:]) if path[0] == "define" and path[1:] else path
