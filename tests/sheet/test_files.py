"""The command, and the three formats."""

import io
import json
import re
import sys
from collections import Counter
from html.parser import HTMLParser
from itertools import combinations

import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

import rulewright as rw
from calling import call
from library.games import load
from rulewright.ruleset import bundled
from rulewright.sheet import rule_sheet
from rulewright.sheet.inventory import Inventory
from rulewright.sheet.pictures import in_print
from rulewright.sheet.print_and_play import MARGIN, PAPERS, parts_of
from rulewright.view.looks import Looks, brightness
from rulewright.view.symbols import domino_svg
from sheet.making import game_of, sheet_of

MARKUP = '<b onclick="x">*a*</b> [b](http://c.de) `d` | $e$ #set @f \\ www.g.de &amp; ~~h~~'
POINTS_PER_MM = 72 / 25.4


def hostile():
    text = json.dumps(MARKUP)
    rules = f"name: {text}\nabout: {text}\ndesigner: {text}\npieces: {{mark: {{about: {text}, symbol: '<i>'}}}}\n"
    return rule_sheet(game_of(rules + f"moves: {{mark a cell: {{require: {{{text}: to != b2}}}}}}"))


class Page(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def pages(data):
    return PdfReader(io.BytesIO(data)).pages


def test_text_stays_text_in_every_format():
    sheet = hostile()
    for page in (sheet.to_html(), MarkdownIt("gfm-like", {"linkify": False}).render(sheet.to_markdown())):
        read = Page(page)
        assert not read.tags & {"a", "b", "i", "s", "script"} and read.text.count(MARKUP) >= 5
    printed = "".join("".join(page.extract_text().split()) for page in pages(sheet.to_pdf(parts=False)))
    assert printed.count("".join(MARKUP.split())) >= 5


def test_a_page_needs_no_other_file_and_a_fragment_styles_only_itself():
    sheet = sheet_of("genitri")
    assert not re.search(r"\b(src|href|id)=|url\(|<script", sheet.to_html())
    assert sheet.to_html().count("<figure") == 6
    style = re.search(r"(?s)<style>(.*?)</style>", sheet.to_fragment())[1]
    assert all(
        it.strip().startswith(".rw-sheet") for rule in re.findall(r"([^{}]+)\{", style) for it in rule.split(",")
    )


@pytest.mark.parametrize(("suffix", "start"), [("md", b"# Tic"), ("HTML", b"<!doctype"), ("pdf", b"%PDF")])
def test_the_command_writes_the_format_that_the_name_says(tmp_path, suffix, start):
    out = tmp_path / "new" / f"rules.{suffix}"
    assert call("sheet", "tic-tac-toe", "--out", out).code == 0
    assert out.read_bytes().startswith(start)


def test_without_a_file_the_sheet_is_printed():
    assert "**Make a line:** You win if you have 2 marks" in call("sheet", "tic-tac-toe", "--set", "length=2").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--out", "rules.yaml"], "ends in .md, .html or .pdf"),
        (["--out", "a.pdf", "--paper", "a3"], "a4 or letter"),
        (["--out", "a.pdf", "--cell", "2"], "from 8 to 80 mm"),
        (["--out", "a.pdf", "--cell", "nan"], "from 8 to 80 mm"),
        (["--out", "a.pdf", "--font", "none.ttf"], "no font or folder 'none.ttf'"),
        (["--out", "a.pdf", "--set", "rows=35", "--set", "columns=35", "--cell", "80"], "the limit is 100"),
    ],
)
def test_a_wrong_call_writes_nothing(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    result = call("sheet", "tic-tac-toe", *arguments)
    assert result.code == 2 and cause in result.err and not list(tmp_path.iterdir())


def test_a_pdf_without_typst_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(rw.UsageError, match=r"rulewright\[pdf\]"):
        sheet_of("tic-tac-toe").to_pdf()


def test_too_many_pieces_are_refused():
    with pytest.raises(rw.UsageError, match="2,000,000,000 pieces"):
        rule_sheet(game_of("pieces: {mark: {count: 1000000000}}")).to_pdf()


def test_other_scripts_are_printed_with_the_font_that_is_always_there():
    first = pages(rule_sheet(game_of("name: Игра Παιχνίδι\nabout: משחק")).to_pdf(parts=False))[0].extract_text()
    assert "Игра Παιχνίδι" in first and set("משחק") <= set(first)


@pytest.mark.parametrize("where", ["name: a{}", "pieces: {{mark: {{symbol: {}}}}}"])
def test_a_character_that_no_font_has_is_named(where):
    rare = "\U00030edd"  # a Han character of Extension G
    with pytest.raises(rw.UsageError, match="No font on this computer has .*U\\+30EDD"):
        rule_sheet(game_of(where.format(rare))).to_pdf()


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("genitri", [3, 3, 6, 36] * 2),
        ("tic-tac-toe", [5, 4]),
        ("checkers", [12, 12] * 2),
        ("connectombola", [90, 90]),
        ("dots-and-boxes", [9, 9, 24]),
        ("kalah", [48]),
        ("snakes-and-ladders", [1, 1]),
    ],
)
def test_the_right_number_of_each_piece_is_printed(name, counts):
    assert [each.count for each in parts_of(Inventory(load(name)), "a4", None).tokens] == counts


def test_each_pattern_of_ports_is_printed_in_full():
    titles = [each.title for each in parts_of(Inventory(load("genitri-squares")), "a4", None).tokens]
    assert "First's 36 paths, pattern 2 of 2: use only 36 in all" in titles


@pytest.mark.parametrize(("name", "counts"), [("goofspiel", [13, 13, 13]), ("kuhn-poker", [3]), ("genitri-hand", [])])
def test_each_deck_is_printed_once_for_each_owner_and_a_hand_not_at_all(name, counts):
    assert [len(each.faces) for each in parts_of(Inventory(load(name)), "a4", None).cards] == counts


def test_the_cards_of_the_pdf_are_those_of_the_deck():
    game = load("connectombola", cards=20)
    text = " ".join(page.extract_text() for page in pages(rule_sheet(game).to_pdf())).partition("To cut out")[2]
    printed = {int(number): face.split() for number, face in re.findall(r"Card (\d+)\s+((?:\d+\s+){15})", text + " ")}
    dealt = {number: list(game.start().play(f"deal:{number}").evaluate("card(red)")) for number in range(1, 21)}
    assert printed == dealt


def test_dominoes_are_printed_with_their_pips_in_place_of_their_list():
    sheet = sheet_of("dominoes")
    [tiles] = parts_of(sheet.inventory, "a4", None).cards
    assert [it.svg for it in tiles.faces] == [domino_svg(low, high) for low in range(7) for high in range(low, 7)]
    assert "The cards" not in "".join(page.extract_text() for page in pages(sheet.to_pdf()))


@pytest.mark.parametrize("paper", PAPERS)
def test_a_board_is_tiled_at_its_real_size(paper):
    sheet = rule_sheet(load("gomoku", size=9))
    board = parts_of(sheet.inventory, paper, 40).board
    assert 9 * 40 < board.width < 10.5 * 40 and board.columns * board.rows > 1
    tiles = [page for page in pages(sheet.to_pdf(paper, cell=40)) if "Cut at the marks" in page.extract_text()]
    assert len(tiles) == board.columns * board.rows
    for page in tiles:
        width, height = (float(side) / POINTS_PER_MM for side in page.mediabox[2:])
        assert sorted([width, height]) == pytest.approx(PAPERS[paper], abs=0.1)
        assert board.width / board.columns <= width - 2 * MARGIN and board.height / board.rows <= height - 2 * MARGIN


@pytest.mark.parametrize("name", ["connectombola", "connect-four", "yavalath-3"])
def test_players_differ_without_colour(name):
    looks = Looks(in_print(Inventory(load(name)).scene)).players
    assert all(abs(brightness(one.colour) - brightness(other.colour)) > 0.2 for one, other in combinations(looks, 2))


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", bundled())
def test_every_game_has_a_pdf_with_pieces_enough_for_its_start(name):
    sheet = sheet_of(name)
    printed = Counter(each.count for each in parts_of(sheet.inventory, "a4", None).tokens)
    assert sum(printed.elements()) >= sheet.inventory.at_start.total()
    assert "How it ends" in "".join(page.extract_text() for page in pages(sheet.to_pdf())[:5])


@pytest.mark.parametrize(("size", "stones"), [(3, 10), (5, 21)])
def test_a_supply_in_the_look_says_how_many_pieces_are_listed_and_printed(size, stones):
    game = rw.load("tak", {"size": size})
    inventory = Inventory(game)
    flat = inventory.vocabulary.kinds["flat"]
    assert [inventory.fixed(flat, seat) + inventory.spares(flat, seat) for seat in (0, 1)] == [stones, stones]
    assert f"| flat | {stones} each |" in rule_sheet(game).to_markdown()
