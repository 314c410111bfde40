"""Finds the changes that deserve fresh games: weak players try all, and strong ones the promising, round by round."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulewright.lab.planning import RunConfig
from rulewright.lab.statistics.metrics import LENGTH
from rulewright.suggest.budget import Players, work_of_compiling
from rulewright.suggest.candidates import ENDLESS, LONG, LUCKY, TRIVIAL, Candidate, Loader
from rulewright.suggest.catalogue import Scale
from rulewright.suggest.changes import Change, pair
from rulewright.suggest.forecast import Forecast
from rulewright.suggest.goal import Goal, keeps_skill
from rulewright.suggest.original import Original
from rulewright.suggest.playing import Arena

_SCREENING, _FEWEST_SCREENED = 0.45, 8  # of the search's work; and changes, whatever they cost
_ROUND, _NARROWEST = 0.28, 7  # of the batches that are left; and batches
_MOST_ROUNDS = 20  # games that cost next to nothing would never use the work up
_OPTIMISM, _CAUTION = 1.0, -0.5  # in standard errors: at the start of the rounds, and when the finalists are chosen
_CROWDING = 0.12  # the cost of each earlier pick of the same kind
_PROMISING, _SOME_PROGRESS, _NEAR = 0.75, 0.15, 0.1  # a cost below the original's; and parts of the way to the aim
_PAIRS, _PAIRED, _PAIR_GAIN = 2, 12, 0.15
_NEW_SIZES, _LAST_ROUNDS = 2, 0.2  # in a round; and the share of the rounds' work in which nothing new is tried
_HOPELESS = 8  # margins by which the guards are missed
_SKILL_AFTER, _OWED = 2, 3  # batches
_WEAK_LIMIT, _UNFINISHED = 6, 0.25  # times the longest sample game; and the share of games that may be cut off there


class Search:
    def __init__(
        self,
        original: Original,
        unchanged: Candidate,
        scales: Sequence[Scale],
        goal: Goal,
        arena: Arena,
        players: tuple[Players, Players],
        config: RunConfig,
        cancelling: Change | None,
    ) -> None:
        self._unchanged, self._goal, self._arena, self._config = unchanged, goal, arena, config
        self._weak, self._strong = players
        self._loader, self._scales = Loader(original), list[list[Candidate]]()
        for scale in scales:
            self._scales.append(sizes := list[Candidate]())
            sizes += (Candidate(it, original.game, sizes, cancels_lead=it is cancelling) for it in scale)
        longest = _WEAK_LIMIT * max(len(each.moves) for each in original.samples)
        self._weak_config = replace(config, max_moves=min(config.max_moves, longest))
        self._paired: set[frozenset[Candidate]] = set()

    @property
    def tried(self) -> list[Candidate]:
        return [each for scale in self._scales for each in scale if each.is_loaded]

    @property
    def untried(self) -> int:
        """Changes of which no size was tried."""
        return sum(not any(each.is_loaded for each in scale) for scale in self._scales)

    def leaders(self, count: int, optimism: float = _CAUTION) -> list[Candidate]:
        """The best that strong players have tried, of different families. A second size fills a free place.

        A change that needs strong play had only those few games to show its worth, so it is sure of a place. So is
        the bonus that cancels the lead, unless another size of it has one.
        """
        forecast = self._forecast()
        promising = [it for it in self._alive if it.batches and self._is_promising(it, forecast)]
        ranked = self._varied(promising, forecast, optimism)
        ranked.sort(key=lambda each: not each.change.needs_strong_play)
        families = [each.change.families for each in ranked]
        distinct = [each for place, each in enumerate(ranked) if each.change.families not in families[:place]]
        chosen = [*distinct, *[each for each in ranked if each not in distinct][: len(distinct) < 3]][:count]
        kinds = {each.change.kind for each in chosen}
        return [*(it for it in self._alive if it.cancels_lead and it.change.kind not in kinds), *chosen][:count]

    def screen(self, work: float) -> None:
        """Weak players try each change, with the kinds taking turns, and then the sizes that those games point to."""
        limit, waiting = self._arena.spent + _SCREENING * work, self._first_sizes()
        self._screen(waiting, limit, _FEWEST_SCREENED)
        self._screen(list(self._other_sizes(by_strong=False)), limit)

    def rounds(self, until: float) -> Iterator[None]:
        """Strong players try the promising, until the arena has spent so much. Yields after each round."""
        work = until - self._arena.spent
        batch = self._arena.work_of_batch(self._strong, self._unchanged, self._config)
        for number in range(_MOST_ROUNDS):
            left = until - self._arena.spent
            if not self._alive or (number and left < batch):
                return
            if number and left > max(4 * batch, _LAST_ROUNDS * work):
                self._widen(with_pairs=number % 2 == 0)
            width = max(_ROUND * left, min(_NARROWEST * batch, left), 2 * batch)
            self._play(self._next(width, _OPTIMISM * left / work if work > 0 else 0))
            yield

    def note_faults(self) -> None:
        """Gives a reason for each that strong players brought near to the aims, but at too high a price."""
        forecast = self._forecast()
        for each in self._alive:
            if each.batches and self._goal.distance(values := forecast.values(each)) < _PROMISING:
                each.dropped = self._goal.fault(values) * (forecast.cost_of(values) >= _PROMISING)

    @property
    def _alive(self) -> list[Candidate]:
        return [each for each in self.tried if each.weak and not each.dropped]

    def _is_promising(self, candidate: Candidate, forecast: Forecast) -> bool:
        return candidate.change.needs_strong_play or forecast.cost_of(forecast.values(candidate)) < _PROMISING

    def _forecast(self) -> Forecast:
        return Forecast(self._goal, self._unchanged, self.tried)

    def _first_sizes(self) -> list[Candidate]:
        """A small size of each change, and of a long scale a large one too. Those that weak play hides come first."""
        turns, ranks = Counter[str](), dict[Candidate, float]()
        firsts = [it for scale in self._scales for it in scale if it.cancels_lead or it is scale[len(scale) // 5]]
        for each in [
            *sorted(firsts, key=lambda it: it.change.size),
            *(it[-1 - len(it) // 4] for it in self._scales if it[3:]),
        ]:
            is_hidden = each.change.needs_strong_play or each.cancels_lead
            ranks.setdefault(each, turns[each.change.kind] + each.change.size - is_hidden)
            turns[each.change.kind] += 1
            each.owed = _OWED * is_hidden
        return sorted(ranks, key=ranks.__getitem__)

    def _screen(self, waiting: Sequence[Candidate], limit: float, fewest: int = 0) -> None:
        loaded: list[Candidate] = []
        planned, batch = 0.0, self._arena.work_of_batch(self._weak, self._unchanged, self._config)
        for each in waiting:
            if not each.is_loaded and (self._arena.spent + planned < limit or len(loaded) < fewest):
                self._loader.load(each)
                self._arena.count(work_of_compiling(each.game) / 8)
                if not each.dropped:
                    loaded.append(each)
                    planned += batch + work_of_compiling(each.game)
        runs = self._arena.play(self._weak, dict.fromkeys(loaded, range(1)), self._weak_config)
        assert (before := self._unchanged.weak)
        for each, run in runs.items():
            each.weak = run
            if run.unfinished / run.games > before.unfinished / before.games + _UNFINISHED:
                each.dropped = ENDLESS
            for aim, fault in self._goal.guards:  # weak players' games may be longer or shorter than strong ones'
                ratio = run.metrics[LENGTH.name].value / max(before.metrics[LENGTH.name].value, 1)
                lengths = (ratio * self._goal.before[LENGTH.name], run.metrics[LENGTH.name].value)
                if fault in (TRIVIAL, LONG) and min(map(aim.miss, lengths)) > 0:
                    each.dropped = each.dropped or fault

    def _other_sizes(self, by_strong: bool) -> Iterator[Candidate]:
        """For each scale, a size between two that lie on either side of the aim, or beyond all that fall short."""
        forecast, found = self._forecast(), []
        for scale in self._scales:
            tried = [it for it in scale if not it.dropped and (it.batches if by_strong else it.weak)]
            points = [(scale.index(it), self._goal.progress(forecast.values(it))) for it in tried]
            if not points and not by_strong and len(scale) > 1:  # a larger size may do what a small one does not
                found += [(1.0, scale[-1])] * any(each.is_loaded for each in scale)
            if not points or (place := _next_size(points, len(scale))) is None:
                continue
            if not scale[place].dropped and scale[place] not in tried:
                harm = min(self._goal.harm(forecast.values(it)) for it in tried)
                reach = min(max(progress for _, progress in points), 1)
                found += [(1 - reach + harm / 5 + scale[place].change.size / 5, scale[place])] * (harm < _HOPELESS)
        return (each for _, each in sorted(found, key=lambda each: each[0]))

    def _widen(self, with_pairs: bool) -> None:
        new = [*itertools.islice(self._other_sizes(by_strong=True), _NEW_SIZES), *(self._pairs() if with_pairs else ())]
        self._screen(new, float("inf"))
        for each in new:
            each.owed = 1

    def _pairs(self) -> list[Candidate]:
        """Those whose parts together should do clearly better than either."""
        forecast, found = self._forecast(), []
        singles = [each for each in self._alive if each.batches[1:] and not each.change.parts]
        singles = sorted(singles, key=lambda each: self._goal.distance(forecast.values(each)))[:_PAIRED]
        for one, other in itertools.combinations(singles, 2):
            expected, best = (
                forecast.together(one, other),
                min(forecast.cost_of(forecast.values(it)) for it in (one, other)),
            )
            is_gain = forecast.cost_of(expected) < min(best - _PAIR_GAIN, _PROMISING)
            if is_gain and frozenset((one, other)) not in self._paired and (change := pair(one.change, other.change)):
                found.append((forecast.cost_of(expected) + change.size / 10, one, other, change, expected))
        chosen: list[Candidate] = []
        used: set[Candidate] = set()
        for _, one, other, change, expected in sorted(found, key=lambda each: each[0]):
            if len(chosen) < _PAIRS and used.isdisjoint((one, other)):
                used |= {one, other}
                self._paired.add(frozenset((one, other)))
                self._scales.append(scale := [Candidate(change, self._unchanged.game, expected=expected)])
                chosen += scale
        return chosen

    def _next(self, work: float, optimism: float) -> list[Candidate]:
        ranked = self._varied(self._alive, self._forecast(), optimism)
        chosen = []
        for each in sorted(ranked, key=lambda it: len(it.batches) >= it.owed):
            chosen.append(each)
            work -= self._arena.work_of_batch(self._strong, each, self._config)
            if (work := work - work_of_compiling(each.game) * (not each.batches)) <= 0:
                break
        return chosen

    def _varied(self, candidates: Sequence[Candidate], forecast: Forecast, optimism: float) -> list[Candidate]:
        """The best first, where each pick counts against the rest of its kind, and more against its other sizes."""
        costs, ranked = {each: forecast.cost(each, optimism) for each in candidates}, []
        while costs:
            ranked.append(best := min(costs, key=costs.__getitem__))
            del costs[best]
            kinds = {kind for kind, _ in best.change.families}
            for each in costs:
                shared = sum(kind in kinds for kind, _ in each.change.families) / 2
                costs[each] += _CROWDING * (shared + len(each.change.families & best.change.families) / 2)
        return ranked

    def _play(self, chosen: Sequence[Candidate]) -> None:
        if untested := [each for each in chosen if len(each.batches) >= _SKILL_AFTER and not each.skill]:
            for each, found in self._arena.skills(untested, self._config).items():
                each.skill = found
                if self._unchanged.skill and not keeps_skill(self._unchanged.skill, found):
                    each.dropped = self._goal.fault(self._forecast().values(each)) or LUCKY
        batches = {each: range(len(each.batches), len(each.batches) + 1) for each in chosen if not each.dropped}
        for each, run in self._arena.play(self._strong, batches, self._config).items():
            each.batches.append(run)


def _next_size(points: Sequence[tuple[int, float]], sizes: int) -> int | None:
    """`points` are the place of each size that was tried, smallest first, with its progress towards the aim."""
    if any(abs(progress - 1) < _NEAR for _, progress in points):
        return None
    for (low, short), (high, over) in itertools.pairwise([(-1, 0.0), *points]):
        if over > 1:
            share = min(max((1 - short) / (over - short), 0.3), 0.7)
            return min(max(round(low + share * (high - low)), low + 1), high - 1) if high - low > 1 else None
    last, progress = points[-1]
    if last == sizes - 1 or progress < (_SOME_PROGRESS if sizes < 8 else -_SOME_PROGRESS):
        return None
    return min(max(round((last + 1) / max(progress, 0.4)) - 1, last + 1), sizes - 1)
