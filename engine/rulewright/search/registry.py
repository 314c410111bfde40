"""The built-in agents. All other code asks here which agents there are and what they do."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from rulewright.errors import UsageError, suggest
from rulewright.play import Game, compiled
from rulewright.search import ismcts, learning
from rulewright.search.specs import MAX_SECONDS, MAX_SIMULATIONS, MIN_SECONDS, Spec, with_budget

if TYPE_CHECKING:
    from rulewright.backends.native import Session
    from rulewright.search.searchers import Searcher

Build = Callable[[Game, Spec, "Session", int], "Searcher"]  # the last argument is the seed of any training


@dataclass(frozen=True)
class AgentType:
    name: str
    description: str  # follows the name in a sentence; {} stands for the budget
    strength: int  # orders the types, weakest first
    build: Build | None  # None for random play, which needs no searcher
    searches: bool = False  # whether it takes a budget: simulations or seconds for each move
    uses_heuristic: bool = False  # whether a misleading heuristic harms it
    learns: bool = False
    read_suffix: Callable[[str], str] | None = None  # gives the usual spelling of what follows the budget, or raises


def searchers_for(game: Game) -> ModuleType:
    """The module with the game's GreedySearcher, UctSearcher and MctsSearcher. It imports numba, which is slow."""
    return import_module(f"rulewright.search{'.ismcts' * ismcts.is_needed(game)}.searchers")


def _searcher(class_name: str) -> Build:
    def build(game: Game, spec: Spec, session: Session, training_seed: int) -> Searcher:
        searcher: Searcher = getattr(searchers_for(game), class_name)(game, session, spec)
        return searcher

    return build


RANDOM = AgentType("random", "plays any legal move", 0, None)
AGENTS = {
    each.name: each
    for each in (
        RANDOM,
        AgentType("greedy", "looks one move ahead", 1, _searcher("GreedySearcher"), uses_heuristic=True),
        AgentType("uct", "searches, with {} a move", 2, _searcher("UctSearcher"), searches=True),
        AgentType("mcts", "searches, with {} a move", 3, _searcher("MctsSearcher"), searches=True, uses_heuristic=True),
        AgentType(
            "trained",
            "learns the game by playing itself, then searches, with {} a move",
            4,
            learning.build,
            searches=True,
            learns=True,
            read_suffix=learning.usual_suffix,
        ),
    )
}
AGENT_FORMS = ", ".join(name + ":N" * each.searches for name, each in AGENTS.items())


def parse_spec(text: str) -> Spec:
    """A name that is not built in passes, since a game's plugin may bring it."""
    name, argument = _split(text)
    if (kind := AGENTS.get(name.lower())) is None:
        return Spec(name, argument)
    if not kind.searches:
        if argument:
            raise UsageError(f"The agent '{kind.name}' takes nothing after its name. Write just '{kind.name}'.")
        return Spec(kind.name)
    budget, suffix = _split(argument) if kind.read_suffix else (argument, "")
    if spec := with_budget(kind.name, budget, kind.read_suffix(suffix) if kind.read_suffix else ""):
        return spec
    raise UsageError(
        f"The agent {text!r} needs a budget for each move: 1 to {MAX_SIMULATIONS:,} simulations, as in "
        f"'{kind.name}:1000', or {MIN_SECONDS} to {MAX_SECONDS:,} seconds, as in '{kind.name}:0.5s'."
    )


def resolve(game: Game, text: str) -> tuple[Spec, AgentType | None]:
    """The type is None for an agent of the game's plugins, which hides a built-in one of a later release."""
    plugged, (name, argument) = compiled(game).extensions.agents, _split(text)
    if name in plugged:
        return Spec(name, argument), None
    if (spec := parse_spec(text)).name not in AGENTS:
        raise UsageError(f"There is no agent called {name!r}. {suggest(name, [*AGENTS, *plugged], 'The agents are')}")
    return spec, AGENTS[spec.name]


def check_agent(game: Game, spec: str) -> str:
    """The agent's name in its usual spelling. Raises UsageError if the game has no such agent."""
    return str(resolve(game, spec)[0])


def spec_of(agent: str) -> Spec:
    """Of a name that a game has accepted. If the built-in agent would refuse it, it is a plugin's."""
    try:
        return parse_spec(agent)
    except UsageError:
        return Spec(*_split(agent))


def agent_type(agent: str) -> AgentType | None:
    """None for a plugin's agent."""
    kind = AGENTS.get((spec := spec_of(agent)).name)
    return kind if kind and kind.searches == bool(spec.simulations) else None


def strength_order(agent: str) -> tuple[int, float, int]:
    """A sort key, weakest first. Plugins' agents come last."""
    kind, spec = agent_type(agent), spec_of(agent)
    return kind.strength if kind else len(AGENTS), spec.seconds, spec.simulations


def describe_agent(agent: str) -> str:
    """What the agent does, in words that follow its name."""
    kind, spec = agent_type(agent), spec_of(agent)
    budget = (
        f"{spec.seconds:g} seconds"
        if spec.seconds
        else f"{spec.simulations:,} simulation{'s' * (spec.simulations != 1)}"
    )
    return kind.description.format(budget) if kind else "comes from a plugin"


def weaker(agent: str) -> str | None:
    """The agent with a quarter of the budget, if it has a budget that can be quartered."""
    spec = spec_of(agent)
    quarter = with_budget(
        spec.name, f"{spec.seconds / 4:g}s" if spec.seconds else f"{spec.simulations // 4}", spec.suffix
    )
    return str(quarter) if quarter else None


def _split(text: str) -> tuple[str, str]:
    if not isinstance(text, str):
        raise UsageError(f"An agent is named by a text, such as 'mcts:1000', not by {text!r}.")
    head, _, rest = text.partition(":")
    return head.strip(), rest.strip()
