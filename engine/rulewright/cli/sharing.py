"""Reports what happened to a pack."""

from __future__ import annotations

from collections.abc import Iterable

from rich.text import Text

from rulewright.cli.output import note, say, show_problems, table
from rulewright.packs import Outcome

_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def show_outcome(outcome: Outcome) -> None:
    show_problems(outcome.problems)
    if outcome.status == "failed":
        return note(f"{outcome.pack} could not be updated, and stays as it was. {outcome.error}".strip(), "bold red")
    commit = f" at {outcome.commit[:12]}" if outcome.commit else ""
    say(f"{outcome.pack}: {outcome.status} (from {outcome.source}{commit})", "bold")
    if outcome.status == "added":
        rulesets = table("name", "title", "author", "licence")
        for entry in outcome.entries:
            rulesets.add_row(entry.name, entry.title, entry.author, entry.licence)
        say(rulesets)
    else:
        for change in outcome.changes:
            say(f"  {change.kind} {change.name}")
            if change.diff:
                lines = change.diff.rstrip("\n").split("\n")
                say(Text("\n").join(Text(f"    {line}", _DIFF_STYLES.get(line[:1], "")) for line in lines))
    show_passed_over(outcome.passed_over)


def show_passed_over(files: Iterable[str]) -> None:
    for file in files:
        say(f"Passed over {file}, which is not a ruleset.")
