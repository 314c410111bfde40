"""The whole way from a name, a path or a text to a Ruleset."""

from __future__ import annotations

import os
from collections import abc
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from rulewright.errors import RulesError, Source, Span, fault
from rulewright.ruleset.completeness import check_complete
from rulewright.ruleset.composing import compose
from rulewright.ruleset.decoding import load_source, source_of
from rulewright.ruleset.limits import MAX_PARENTS
from rulewright.ruleset.locating import SUFFIXES, Library, locate
from rulewright.ruleset.merging import merge
from rulewright.ruleset.model import Param, Ruleset
from rulewright.ruleset.params import declared_params, set_params, written_params
from rulewright.ruleset.report import Report
from rulewright.ruleset.tree import Mapping
from rulewright.ruleset.validating import validate_layer

Values = abc.Mapping[str, object]


def read(name_or_path: str | os.PathLike[str], params: Values | None = None, library: Library | None = None) -> Ruleset:
    """Read a file, a bundled ruleset or one from the library. Raises RulesError."""
    reference = os.fspath(name_or_path)
    asked_at = Span(Source(reference, ""))
    with _reporting() as report:
        path = locate(reference, asked_at, library)
        name = _name_of(reference) if path == Path(reference) else reference
        return _ruleset(name, load_source(path, asked_at, report), path, params, library, report)


def read_text(
    text: str,
    file: str = "<text>",
    params: Values | None = None,
    library: Library | None = None,
    folder: Path | None = None,
) -> Ruleset:
    """Read a text as if it were the file `file`. A path in its `extends` starts from `folder`, or that file's."""
    path = folder / Path(file).name if folder else Path(file)
    with _reporting() as report:
        return _ruleset(_name_of(file), source_of(text, file), path, params, library, report)


def read_variant(text: str, name: str, parent: Ruleset) -> Ruleset:
    """Read a text as a variant of a ruleset that need not be on disk. Params start from their defaults."""
    with _reporting() as report:
        layer = compose(source_of(text, name), report)
        validate_layer(layer, report)
        return _merged(name, (layer, *parent.layers), None, report)


def parent_of(variant: Ruleset) -> Ruleset:
    """The ruleset that it extends. Raises RulesError if that is not complete by itself."""
    with _reporting() as report:
        return _merged(_name_of(variant.layers[1].span.source.file), variant.layers[1:], None, report)


def read_params(text: str, file: str, values: Values, library: Library | None = None) -> dict[str, Param]:
    """The params of a text that may have other faults, with these values set. Raises RulesError if one is refused."""
    faults = Report()
    layers = tuple(_layers(source_of(text, file), Path(file), library, faults))
    tree, _ = merge(layers, deepcopy(faults))  # a value of the wrong kind must not hide its param
    params = written_params(tree, faults)
    if any(faults.touches(("params", name)) for name in values):
        raise faults.failure()
    with _reporting() as report:
        set_params(tree, params, values, report)
    return params


def with_params(ruleset: Ruleset, params: Values) -> Ruleset:
    """The same ruleset with these params changed. The others keep the values that they have."""
    settled = dict(ruleset.params)
    with _reporting() as report:
        set_params(ruleset.tree, settled, params, report)
    return replace(ruleset, params=settled)


@contextmanager
def _reporting() -> Iterator[Report]:
    """Ends in one RulesError with every fault that was noted or raised, if there is any."""
    report = Report()
    try:
        yield report
    except RulesError as error:
        report.errors += error.problems
    if report.errors:
        raise report.failure()


def _name_of(file: str) -> str:
    path = Path(file)
    return path.stem if path.suffix.lower() in SUFFIXES else path.name


def _ruleset(
    name: str, source: Source, path: Path, values: Values | None, library: Library | None, report: Report
) -> Ruleset:
    return _merged(name, tuple(_layers(source, path, library, report)), values, report)


def _merged(name: str, layers: tuple[Mapping, ...], values: Values | None, report: Report) -> Ruleset:
    tree, additions = merge(layers, report)
    check_complete(tree, additions, report)
    params = declared_params(tree, report)
    set_params(tree, params, values or {}, report)
    if report.errors:
        raise report.failure()
    title = " ".join(tree.scalar("name").text.split()) if "name" in tree else ""
    return Ruleset(name, title or name, tree, params, layers, tuple(report.warnings))


def _layers(source: Source, path: Path, library: Library | None, report: Report) -> Iterator[Mapping]:
    chain = [path]
    while True:
        layer = compose(source, report)
        validate_layer(layer, report)
        yield layer
        if "extends" not in layer:
            return
        if report.touches(("extends",)):
            raise report.failure()
        reference = layer.scalar("extends")
        parent = locate(reference.text.strip(), reference.span, library, chain[-1])
        if any(_same_file(parent, child) for child in chain):
            circle = " extends ".join(file.name for file in [*chain, parent])
            raise fault(reference.span, f"A ruleset cannot extend itself, but {circle}.", "Name another ruleset here.")
        if len(chain) > MAX_PARENTS:
            raise fault(reference.span, f"This chain of 'extends' is too long: the limit is {MAX_PARENTS} parents.")
        chain.append(parent)
        source = load_source(parent, reference.span, report)


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except (OSError, ValueError):  # a text need not be on disk
        return False
