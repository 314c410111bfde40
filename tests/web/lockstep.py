"""Plays a random game in Python and in a page, and compares all that the two know and show."""

import json
import random
from pathlib import Path

from rulewright import RulesError, State
from rulewright.authoring.show.facts import facts_of
from rulewright.authoring.show.state import as_players_see
from rulewright.explain.endings import announcement
from rulewright.explain.prompts import to_move
from rulewright.play import compiled, raw
from rulewright.runtime.sight import Sight
from rulewright.view import to_svg
from rulewright.view.looks import Looks
from rulewright.view.scenes import scene_of

FOLLOW = (Path(__file__).parent / "following.js").read_text(encoding="utf-8").partition("\n")[2]
STRAYS, STRAYS_A_PIECE = 20, 2  # colour values that may differ; tiles that are drawn one by one have thinner seams


def follow(tab, game, seed, most_moves=300):
    """Gives the number of moves that were compared."""
    choose, states, texts, fault = random.Random(seed).choice, [game.start()], [], None
    while not (states[-1].is_over or fault) and len(texts) < most_moves:
        texts.append(str(choose(states[-1].legal_moves)))
        try:
            states.append(states[-1].play(texts[-1]))
        except RulesError as error:
            fault = error.problems[0].cause
    looked_at = {len(states) // 2, len(states) - 1}
    viewers = [None, *range(len(game.players))] if compiled(game).program.has_secrets else [0]
    seen = {at: [State(game, Sight(raw(states[at]), viewer)) for viewer in viewers] for at in looked_at}
    looks = {str(at): list(map(_look, seen[at])) for at in seen}
    steps = json.loads(tab.evaluate(FOLLOW, {"texts": texts, "looks": looks}))
    for number, (state, step) in enumerate(zip(states, steps, strict=False)):
        where = f"after {' '.join(texts[:number])}"
        assert list(map(int, step["fields"])) == list(raw(state).fields), where
        assert step["moves"] == [[code, compiled(game).actions.text(code)] for code in raw(state).moves], where
        assert step["status"] == _status(state), where
        for sight, shown in zip(seen.get(number, ()), step["views"], strict=True):
            _assert_shows(sight, shown, f"to seat {raw(sight).seat} {where}")
            revealed = [sorted(Sight(raw(each), raw(sight).seat).revealed) for each in states[1 : number + 1]]
            assert shown["log"] == list(map(list, zip(raw(sight).move_texts, revealed, strict=True))), where
    assert len(steps) == len(texts) + 1 and steps[-1]["fault"].startswith(fault) if fault else not steps[-1]["fault"]
    return len(texts)


def _look(state):
    seat = raw(state).seat
    return ["all" if seat is None else seat, to_svg(scene_of(raw(state))) if state.game.board.cells else ""]


def _status(state):
    return "" if state.is_chance else announcement(raw(state)) if state.is_over else to_move(raw(state))


def _assert_shows(state, shown, where):
    game, scene, now = state.game, scene_of(raw(state)), as_players_see(state)

    def facts(holdings, player):
        found = facts_of(game, scene, holdings, player)
        return [[it.name, *(it.cells or [words for words, _ in it.cards] or [it.value])] for it in found]

    *seats, shared = ([it for it in each if it[0] not in ("plays with", "payoff")] for each in shown["facts"])
    for own, (player, holdings) in zip(seats, now.players.items(), strict=True):
        expected = facts(holdings, player)
        # The page leaves out a score that can depend on a secret, even where it happens not to.
        assert own == expected or (raw(state).unknown and holdings.score is not None and own == expected[1:]), where
    assert all(fact in shared or fact[0] in now.shared.stocks for fact in facts(now.shared, state.mover)), where
    if game.board.cells:
        looks = Looks(scene)
        words = {cell.name: sorted(looks.cell_words(at).split("; ")) for at, cell in enumerate(game.board.cells)}
        assert {name: sorted(said.split("; ")) for name, said in shown["words"].items()} == words, where
        assert 0 <= shown["differing"] <= STRAYS + STRAYS_A_PIECE * len(scene.pieces)
