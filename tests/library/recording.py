"""One random game of each bundled ruleset, kept so that no change to a rule or a move's text goes unseen.

After a change that is meant, record again from tests/: python -m library.recording
"""

import json
import zlib
from pathlib import Path

from library.games import NAMES, load, random_game, texts

FILE = Path(__file__).parent / "cases" / "recorded.json"
SEEDS = 5


def summary(states):
    """`offered` is a checksum of the mover and the legal moves in every position."""
    final = states[-1]
    return {
        "winner": final.outcome.winner,
        "rule": final.outcome.rule,
        "offered": zlib.crc32(json.dumps([[state.mover, *texts(state)] for state in states[:-1]]).encode()),
        "moves": " ".join(map(str, final.history)),
    }


def record(name):
    games = sorted((random_game(load(name), seed) for seed in range(SEEDS)), key=len)
    return summary(games[1])  # short, but seldom the shortest there is


if __name__ == "__main__":
    lines = [f" {json.dumps(name)}: {json.dumps(record(name))}" for name in NAMES]
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
