"""Puts the page together."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rulewright.lab import config_of
from rulewright.report.study import Result, Study, counted, seating
from rulewright.view.looks import printable

if TYPE_CHECKING:
    import jinja2


def page_templates(package: str = __package__) -> jinja2.Environment:
    import jinja2  # slow to import

    return jinja2.Environment(
        loader=jinja2.PackageLoader(package, "page"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: "\n".join(map(printable, value.split("\n"))) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def to_html(result: Result, rules: Sequence[str] = ()) -> str:
    """One page that needs no other file. `rules` are the arguments by which a command named the variants."""
    # These take most of a second to import, which a call with only --csv need not spend.
    from rulewright.authoring.diff.changes import changes_in_words
    from rulewright.lab.execution.batches import DETAILED_GAMES
    from rulewright.lab.results import figures
    from rulewright.lab.results.sweeps import sweep_of
    from rulewright.report import charts, curves, heat, openings, repeat_command, replays, review_figures
    from rulewright.report.rule_changes import param_changes, rule_changes

    templates = page_templates()
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    templates.globals |= {"figures": figures, "charts": charts, "heat": heat, "openings": openings}
    templates.globals |= {"counted": counted, "seating": seating, "curves": curves, "review_figures": review_figures}
    study = Study(result)
    baseline, detailed = study.variants[study.baseline], config_of(study.runs[0]).detailed
    least, most = heat.traffic_scale(study.mapped)
    return templates.get_template("report.html").render(
        study=study,
        titles=list(dict.fromkeys(game.title for game in study.variants.values())),
        rule_changes={
            name: (param_changes(baseline, study.variants[name]), rule_changes(baseline, study.variants[name]))
            for name in study.others
        },
        changes={name: changes_in_words(baseline, study.variants[name], params=False) for name in study.others},
        sweep=sweep_of(study.variants),
        detailed_games=DETAILED_GAMES,
        traffic_scale=(least, most),
        traffic=[heat.traffic_map(run, least, most) for run in study.mapped if run.cells and most],
        opening_maps=[
            openings.opening_map(run, len(study.mapped)) for run in study.mapped if run.openings and not study.review
        ],
        replays=[replays.replay(study.strongest(name), len(study.featured)) for name in study.featured if detailed],
        command=repeat_command.command(study, rules),
        needs_files=not rules,
        files=repeat_command.rules_files(study.variants, study.featured if rules else study.variants),
    )
