"""Generates small rulesets with secrets. Their games end, and their legal moves give nothing away."""

import json
import random

SEEN_BY_THE_OWNER = ["owner", "owner", "team", "everyone", "[owner, p1]"]
SEEN_BY_ANYONE = [*SEEN_BY_THE_OWNER, "others", "nobody"]
TURNS = 10


def secret_ruleset(seed):
    """The text of one, from `rulewright: 1` on."""
    rng = random.Random(seed)
    players = [f"p{seat}" for seat in range(1, rng.choice([2, 2, 2, 3, 4]) + 1)]

    def maybe(key, value, chance=0.5):
        return {key: value} if rng.random() < chance else {}

    def secretly():
        return maybe("seen_by", rng.choice(["me", "team(me)"]), 0.4)

    def reveal(*secrets):
        shown = {"reveal": rng.choice(secrets), **maybe("to", rng.choice(["me", "player_after(me)", "others"]))}
        return maybe("show something", shown | maybe("when", "odd(turn)"))

    look = rng.choice([{}, {"seen_by": "owner"}, {"seen_by": "owner", "face_down": True}])
    pack = {"numbers": rng.choice([[1, 2, 3, 4, 5, 6, 7, 8, 9], [1, 1, 2, 2, 2, 3]]), **maybe("per", "player", 0.3)}
    moves = {
        "play a card": {
            "say": "play",
            "choose": {"card": "hand"},
            **secretly(),
            "then": {
                "discard it": {"take": "card", "from": "hand", **maybe("into", "discards", 0.8)},
                "score it": {"add": {"points": "if card > guess(player_after(me)) then card else 1"}},
                **reveal("hand(player_after(me))", "guess", "discards"),
            },
        },
        "guess": {
            "say": "guess",
            "choose": {"value": [1, 2, 3]},
            "seen_by": rng.choice(["me", "me", "everyone"]),
            "then": {"note it": {"set": {"guess": "value"}}, **reveal("die", "guess(player_after(me))")},
        },
        **maybe("place", {"place": ["spy", "guard"], "at": "everywhere - mine", **secretly()}, 0.7),
        **maybe(
            "step",
            {
                "move": "mine",
                "to": "beside(from) - mine",
                "then": {
                    "a spy scores": {"when": "piece == spy and to in before(theirs)", "add": {"points": 3}},
                    **reveal("to", "beside(to)"),
                },
            },
            0.7,
        ),
    }
    roll = {"when": "due", "roll": [1, 2, 2], "then": {"note it": {"set": {"die": "drawn", "due": False}}}}
    rules = {
        "rulewright": 1,
        "players": players,
        **(maybe("teams", {"odds": players[::2], "evens": players[1::2]}, 0.7) if len(players) > 2 else {}),
        "board": {"grid": "square", "columns": 3, "rows": 2},
        "pieces": {"stone": {}, "spy": {"count": 1, **look}, "guard": {"count": 2, **look}},
        "decks": {
            "pack": pack,
            "hand": {"of": "pack", "per": "player", "seen_by": rng.choice(SEEN_BY_THE_OWNER[:3])},
            "discards": {"of": "pack", **maybe("seen_by", "nobody")},
        },
        "variables": {
            "guess": {"per": "player", "start": 0, "seen_by": rng.choice(SEEN_BY_THE_OWNER)},
            "die": {"per": "player", "start": 0, "seen_by": rng.choice(SEEN_BY_ANYONE)},
            "points": {"per": "player", "start": 0, **maybe("seen_by", rng.choice(SEEN_BY_ANYONE))},
            "due": {"per": "player", "start": True},
        },
        "chance": {
            "draw": {"when": f"count(hand) < {rng.randint(1, 2)}", "deal": "pack", "into": "hand"},
            **maybe("roll", roll, 0.7),
        },
        "moves": moves,
        "after_each_move": {
            **maybe("reshuffle", {"when": "stock(pack) == 0", "take": "discards", "into": "pack"}),
            **maybe("roll again", {"when": "turn % 4 == 0", "set": {"due": True}}, 0.3),
        },
        **maybe("simultaneous", rng.choice([True, "turn <= 2", "odd(turn)"]), 0.4),
        "score": "points + die + count(mine & pieces(spy))",
        "end": {
            **maybe("a long lead", {"when": "points >= 12", rng.choice(["winner", "loser"]): "me"}),
            "time is up": {"when": f"turn >= {TURNS}", "winner": "leader"},
        },
        **maybe("payoff", {"value": "min(score(me), 20) - 10", "min": -10, "max": 10}, 0.3),
    }
    return "".join(f"{key}: {json.dumps(value)}\n" for key, value in rules.items())
