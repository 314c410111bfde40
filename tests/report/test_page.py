import re
from collections import Counter
from html import unescape

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright as rw
from report.making import AWKWARD, awkward, game, motley, page_of, section, variant
from rulewright.ir.outcome import NOBODY
from rulewright.lab.results.sweeps import sweep_of
from rulewright.lab.statistics.metrics import LENGTH
from rulewright.play import compiled
from rulewright.report import charts, curves, heat, openings, replays
from rulewright.report.rule_changes import param_changes, rule_changes
from rulewright.report.study import Study
from rulewright.view.look_section import look_of


def test_the_answer_comes_first_and_the_command_last():
    html = page_of(motley)
    order = ["answer", "findings", "rules", "changes", "outcomes", "lengths", "traffic", "openings", "games", "repeat"]
    assert re.findall(r'<section id="(\w+)"', html) == order
    assert {"unfinished", "players"} <= {warning.kind for warning in motley().warnings}
    assert section(html, "answer") == " ".join(motley().summary.sentences)
    for sentence in motley().findings + motley().warnings:
        assert sentence.text in section(html, "findings")
    assert "no game was finished" in section(html, "lengths")
    assert "Unfinished after 23 moves" in section(html, "games")
    assert "third player wins" in section(html, "outcomes")


def test_a_run_has_a_page_without_differences_and_shows_itself_in_a_notebook():
    run = rw.simulate(game("tic-tac-toe"), 100)
    html = run.to_html()
    assert re.findall(r'<section id="(\w+)"', html) == ["findings", "outcomes", "lengths", "repeat"]
    assert f"x's score is {run.metrics['first_player_score'].value:.1%}" in section(html, "findings")
    assert unescape(re.fullmatch(r'<iframe [^>]* srcdoc="([^"<]*)"></iframe>', run._repr_html_())[1]) == html


def test_a_game_that_is_over_at_the_start_has_a_page():
    run = rw.simulate(variant("moves: {mark a cell: {when: false}}"), 1, details=True)
    assert "A draw after 0 moves, as no moves were left" in section(run.to_html(), "games")


def test_a_plot_puts_each_interval_and_margin_in_its_place():
    rows = [row for row in awkward().differences if row.metric == "length"]
    svg = charts.changes_chart(rows[0].meaning, rows)
    lines = re.findall(r'<path d="M ([\d.]+) [\d.]+\s+L ([\d.]+) [\d.]+\s+"[^>]*stroke-width: 1.8', svg)
    low, high = map(float, lines[0])
    zoom = (high - low) / (rows[0].high - rows[0].low)
    zero = float(re.search(r'x="([\d.]+)"[^>]*>0</text>', svg)[1])
    ends = [(float(end) - zero) / zoom for line in lines for end in line]
    assert ends == pytest.approx([end for row in rows for end in (row.low, row.high)], abs=1e-4)
    band = re.search(r'<path[^>]* d="([^"]*)"', svg[svg.rindex("<path", 0, svg.index("#dfeadb")) :])[1]
    across = [(float(x) - zero) / zoom for x in re.findall(r"[ML] ([\d.]+)", band)]
    assert (min(across), max(across)) == pytest.approx((-rows[0].margin, rows[0].margin), abs=1e-4)


def test_changed_lines_stand_below_the_rule_that_they_belong_to():
    misere = variant("name: Other\nparams: {rows: 4}\nend: {make a line: {winner: opponent}}")
    assert [change[:3] for change in param_changes(game("tic-tac-toe"), misere)] == [("rows", "3", "4")]
    assert [sign + text for sign, text in rule_changes(game("tic-tac-toe"), misere)] == [
        " end:",
        "   make a line:",
        "-    winner: me",
        "+    winner: opponent",
    ]


def test_the_centre_of_tic_tac_toe_is_busiest_and_the_best_opening():
    run = rw.simulate(game("tic-tac-toe"), 9000, details=True)
    assert heat.traffic_map(run, *heat.traffic_scale([run])).caption.startswith("Busiest: b2")
    found = openings.opening_map(run, 1)
    assert re.search(r"above the mean of 6\d%: b2.*below the mean of 6\d%: (a2|b1|b3|c2)", found.caption)
    assert {name: games for name, games, _ in found.table} == {move: it.games for move, it in run.openings.items()}


def test_openings_with_few_games_are_pooled_or_left_unjudged():
    pooled = openings.opening_map(motley().runs[1], 1)
    assert "too few, so cells are pooled" in pooled.caption
    assert len(pooled.table) == 3 and sum(games for _, games, _ in pooled.table) == 60
    few = openings.opening_map(rw.simulate(game("tic-tac-toe"), 20, details=True), 1)
    assert "too few games to tell" in few.caption and "%</text>" not in few.picture


def test_openings_that_are_all_alike_seldom_stand_out():
    run, random = rw.simulate(game("tic-tac-toe"), 200, details=True), np.random.default_rng(1)
    moves, alarms = sorted({move for move, _ in run._tally.openings}), 0
    for _ in range(200):
        counts = random.multinomial(30, [0.55, 0.35, 0.1], len(moves)).tolist()
        run._tally.openings = Counter(
            {
                (move, seat): n
                for move, own in zip(moves, counts, strict=True)
                for seat, n in zip((0, 1, NOBODY), own, strict=True)
            }
        )
        alarms += any(each.stands_out for each in openings.openings(run, {}, 0.05))
    assert alarms <= 10


@settings(derandomize=True, max_examples=100, deadline=None)
@given(*[st.text('<M"ab', max_size=30)] * 2)
def test_edits_turn_one_text_into_the_other(text, wanted):
    for start, end, words in replays.edits(text, wanted):
        text = text[:start] + words + text[end:]
    assert text == wanted


def test_a_long_game_takes_little_room_and_an_endless_one_takes_strides(monkeypatch):
    shuffling = variant("moves: {take one: {take: mine}}\nend: {make a line: {when: false}}\nstuck: pass")
    run = rw.simulate(shuffling, 1, details=True, max_moves=300)
    whole = replays.replay(run)
    assert len(whole.steps) == 301 and len(repr(list(map(tuple, whole.steps)))) < 75_000
    monkeypatch.setattr(replays, "MAX_STEPS", 10)
    short = replays.replay(run)
    assert short.steps[-1].caption == whole.steps[-1].caption + " (29 steps left out before it)"
    assert len(short.steps) == 11 and short.picture == whole.picture


def test_the_page_names_all_of_twenty_variants():
    short = game("tic-tac-toe").with_params({"length": 2})
    many = rw.compare({f"number {n}.": short if n > 14 else game("tic-tac-toe") for n in range(20)}, 100, "random")
    html = many.to_html()
    assert re.search(rf"{many.summary.fairest}\S*( the baseline)? \(fairest\)", section(html, "findings"))
    assert f"number 19. {many.runs[19].metrics['first_player_score'].value:.1%}" in section(html, "findings")
    assert f"{many.runs[19].metrics['length'].value:.2f} ▼" in section(html, "findings")
    for name in ("outcomes", "lengths", "traffic", "openings", "games"):
        assert all(each in section(html, name) for each in many.variants)
    assert len(html) < 20 * 25_000


def test_a_page_of_many_variants_lists_all_and_draws_some():
    many = rw.compare({f"number {n}.": game("tic-tac-toe") for n in range(60)}, 20, "random")
    html = many.to_html()
    assert all(each in section(html, "findings") for each in many.variants)
    drawn = [each for each in many.variants if each in section(html, "games")]
    assert len(drawn) == 20 and {"number 0.", "number 59."} < set(drawn)
    assert "20 of the 60 variants" in section(html, "findings")


def test_the_page_names_the_params_that_were_set():
    wide = game("tic-tac-toe").with_params({"columns": 5})
    for result in (rw.simulate(wide, 10), rw.compare(wide, 10, "random", vary={"rows": [3, 4]})):
        assert re.search(r'class="settings">With <code>columns=5</code>\.', result.to_html())


def test_openings_played_unevenly_are_not_given_a_typical_count():
    run = rw.simulate(
        variant(
            "moves: {mark a cell: {at: empty & (if turn == 1 then b2 else empty)}, wait: {say: wait, when: turn == 1}}"
        ),
        750,
        "greedy",
        details=True,
    )
    least, most = sorted(each.games for each in run.openings.values())
    assert f"2 openings, played from {least} to {most} times" in openings.opening_map(run, 1).caption


def test_every_share_of_an_outcome_is_written():
    run = rw.simulate(game("yavalath-3"), 300, max_moves=24)
    svg = charts.outcomes_chart({"three": run}, charts.shares([run]))
    shares = [f"{player} {wins / 300:.0%}" for player, wins in run.wins.items()]
    assert min(run.wins.values()) < 45 and all(share in svg for share in shares)


def test_a_sweep_is_a_curve_through_its_values():
    sweep = rw.compare(game("tic-tac-toe"), 200, ["random", "greedy"], vary={"columns": [3, 7, 4]})
    assert "What columns does" in section(sweep.to_html(), "sweep")
    study = Study(sweep)
    svg = curves.sweep_curves(study, sweep_of(study.variants)).charts[LENGTH]
    [path] = re.findall(r'<path d="([^"]*)"[^>]*stroke-width: 2;', svg)
    (x3, y3), (x4, y4), (x7, y7) = (map(float, point) for point in re.findall(r"[ML] ([\d.]+) ([\d.]+)", path))
    at3, at4, at7 = (sweep.run(f"columns={n}", "greedy").metrics["length"].value for n in (3, 4, 7))
    assert (x4 - x3) / (x7 - x3) == pytest.approx(1 / 4)
    assert (y4 - y3) / (y7 - y3) == pytest.approx((at4 - at3) / (at7 - at3), rel=1e-3)


def test_no_control_character_reaches_the_page():
    html = page_of(awkward)
    assert "\x1b" not in html and AWKWARD not in html and AWKWARD in section(html, "rules")


def test_a_map_has_the_look_of_its_game():
    hex_board, connect_four = game("hex"), game("connect-four")
    assert look_of(compiled(connect_four)).style.colour in heat.shaded(connect_four, {})
    shaded = heat.shaded(hex_board, {"a1": heat.Shade("#abcdef", "busy")})
    assert shaded.index("#abcdef") < shaded.index('stroke-width="13"')  # the players' sides lie on top
