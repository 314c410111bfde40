"""Calls the command line in this process: `call("perft", "genitri", 2, "--json").json`."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest import mock

from rulewright.cli.running import OUR_BUG, run


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out, parse_constant=_refuse)


def _refuse(constant):
    raise AssertionError(f"{constant} is not JSON")


def call(*arguments, stdin="", may_crash=False):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), mock.patch("sys.stdin", io.StringIO(stdin)):
        code = run([str(argument) for argument in arguments])
    assert may_crash or code != OUR_BUG, err.getvalue()
    return Result(code, out.getvalue(), err.getvalue())
