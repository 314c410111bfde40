import re
import shlex
from pathlib import Path

import pytest

from calling import call

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_first_example_prints_what_the_readme_shows(tmp_path, monkeypatch):
    readme = PAGES[0].read_text(encoding="utf-8")
    (tmp_path / "misere.yaml").write_text(re.search(r"```yaml\n(.*?)```", readme, re.S)[1], encoding="utf-8")
    command, shown = re.search(r"```console\n\$ rulewright (.*?)\n(.*?)```", readme, re.S).groups()
    monkeypatch.chdir(tmp_path)
    printed = " ".join(call(*shlex.split(command)).out.split())
    excerpts = [" ".join(part.split()) for part in shown.split("...\n") if part.strip()]
    assert excerpts and all(excerpt in printed for excerpt in excerpts), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
