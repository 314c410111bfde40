"""A run: one variant's measurements, with the warnings that bear on them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from rulewright.errors import listed
from rulewright.lab.execution.schedule import Executor, OnProgress
from rulewright.lab.planning import Plan
from rulewright.lab.results import figures
from rulewright.lab.results.measurements import Measurements
from rulewright.lab.results.warnings import Finding, run_warnings
from rulewright.lab.statistics.metrics import payoff_metrics


class Run(Measurements):
    @cached_property
    def warnings(self) -> list[Finding]:
        return run_warnings([self])

    @property
    def payoff_sentence(self) -> str:
        """Empty unless the ruleset has payoffs."""
        paid = [each for each in payoff_metrics([self.game]) if each.name in self.metrics]
        payoffs = [f"{each.title} is {figures.with_interval(each, self.metrics[each.name])}" for each in paid]
        return f"On average, {listed(payoffs)}." * bool(payoffs)

    def to_dict(self) -> dict[str, Any]:
        by_agent = [{"agent": agent, "wins": wins, "score": score.to_dict()} for agent, wins, score in self.by_agent]
        for entry, payoff in zip(by_agent, self.payoffs_by_agent, strict=True):
            entry |= {"payoff": payoff.to_dict()} if payoff else {}
        return {
            "variant": self.variant,
            "params": dict(self.params),
            "agents": list(self.agents),
            "seed": self.seed,
            "version": self.version,
            "games": self.games,
            "wins": dict(self.wins),
            "teams": self.teams,
            "draws": self.draws,
            "unfinished": self.unfinished,
            "metrics": {name: found.to_dict() for name, found in self.metrics.items()},
            "backend": self.backend,
            "seconds": self.seconds,
            "max_moves": self.max_moves,
            "rotated": self.rotated,
            "by_agent": by_agent,
            "losses": self.losses,
            "after": list(self.after),
            "trainings": self.trainings,
            "warnings": [warning.text for warning in self.warnings],
        }

    def __repr__(self) -> str:
        return f"<Run of {self.variant}: {self.games:,} games of {self.level}>"


def run_plans(plans: Sequence[Plan], executor: Executor, progress: OnProgress | None = None) -> list[Run]:
    results = iter(executor.execute([job for each in plans for job in each.jobs + each.skill_jobs], progress))
    return [Run(each, [next(results) for _ in each.jobs], [next(results) for _ in each.skill_jobs]) for each in plans]


def pooled(runs: Sequence[Run], alpha_share: float = 1) -> Run:
    """One run with the games of all."""
    played = [each for run in runs for each in run._played]
    return Run(runs[0]._plan, played, [each for run in runs for each in run._skill_played], alpha_share)
