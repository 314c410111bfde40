"""Rules that tests also write in YAML. The option `rule` picks one."""

import rulewright as rw


@rw.hookimpl
def score(state, player, declared, options):
    if options["rule"] == "thirds":
        return declared + len({"a1", "b1", "c3"} & set(state.pieces(player))) / 3


@rw.hookimpl
def end(state, declared, options):
    players = state.game.players
    match options["rule"]:
        case "misere" if declared and declared.rule == "make a line":
            return rw.Outcome(state.mover, declared.rule)
        case "second chance" if declared and declared.winner == "x" and state.turn < 8:
            return rw.PLAY_ON
        case "stuck" if declared and declared.rule == "stuck":
            return rw.Outcome(players[-1], "stuck")
        case "centre" if not declared and "b2" in state.pieces(players[-1]):
            return rw.Outcome(players[-1], "centre")
        case "lead" if not declared and state.score("o") - state.score("x") >= 3:
            return rw.Outcome("o", "lead")


@rw.hookimpl
def functions():
    return {
        "crowded": ("cell, player -> truth", crowded),
        "mirrored": ("region -> region", lambda cells: {"cba"["abc".index(cell[0])] + cell[1] for cell in cells}),
    }


def crowded(state, cell, player):
    return sum(held[1] == cell[1] for held in state.pieces(player)) >= 2
