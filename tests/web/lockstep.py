"""Plays a random game in Python and in a page, and compares all that the two know and show."""

import random
from pathlib import Path

from rulewright import RulesError
from rulewright.authoring.show.facts import facts_of
from rulewright.authoring.show.state import as_players_see
from rulewright.explain.endings import announcement
from rulewright.explain.prompts import to_move
from rulewright.play import compiled, raw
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
    pictures = {str(at): to_svg(scene_of(raw(states[at]))) if game.board.cells else "" for at in looked_at}
    steps = tab.evaluate(FOLLOW, {"texts": texts, "pictures": pictures})
    for number, (state, step) in enumerate(zip(states, steps, strict=False)):
        where = f"after {' '.join(texts[:number])}"
        assert list(map(int, step["fields"])) == list(raw(state).fields), where
        assert step["moves"] == [[code, compiled(game).actions.text(code)] for code in raw(state).moves], where
        assert step["status"] == _status(state), where
        if number in looked_at:
            _assert_shows(state, step["shown"], where)
    assert len(steps) == len(texts) + 1 and steps[-1]["fault"].startswith(fault) if fault else not steps[-1]["fault"]
    return len(texts)


def _status(state):
    return "" if state.is_chance else announcement(raw(state)) if state.is_over else to_move(raw(state))


def _assert_shows(state, shown, where):
    game, scene, now = state.game, scene_of(raw(state)), as_players_see(state)

    def facts(holdings, player):
        return [[fact.name, *(fact.cells or [fact.value])] for fact in facts_of(game, scene, holdings, player)]

    *seats, shared = shown["facts"]
    assert seats == [facts(holdings, player) for player, holdings in now.players.items()], where
    assert all(fact in shared or fact[0] in now.shared.stocks for fact in facts(now.shared, state.mover)), where
    if game.board.cells:
        looks = Looks(scene)
        words = {cell.name: sorted(looks.cell_words(at).split("; ")) for at, cell in enumerate(game.board.cells)}
        assert {name: sorted(said.split("; ")) for name, said in shown["words"].items()} == words, where
        assert 0 <= shown["differing"] <= STRAYS + STRAYS_A_PIECE * len(scene.pieces)
