import re
import shlex
from pathlib import Path

from calling import call

PAGE = Path(__file__).parents[2] / "docs" / "checking.md"


def output_of(command):
    result = call(*shlex.split(command)[1:])
    text = re.sub(r"sample of [\d,]+ ", "sample of ... ", result.err + result.out)  # it follows the engine's cost
    return "".join(f"{line.rstrip()}\n" for line in text.splitlines())


def test_the_outputs_are_true(tmp_path, monkeypatch):
    page = PAGE.read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "120")
    [(name, ruleset)] = re.findall(r"```yaml\n# (\S+)\n(.*?)```", page, re.DOTALL)
    Path(name).write_text(ruleset, encoding="utf-8")
    shown = re.findall(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", page, re.MULTILINE)
    assert {command.split()[1] for command, _ in shown} == {"check", "why", "test", "diff"}
    for command, output in shown:
        assert output_of(command) == output
