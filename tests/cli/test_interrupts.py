"""Ctrl-C while LLVM is at work, where it cannot be stopped."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends signals")

INTERRUPTED_COMPILER = """
import os, signal, sys, threading
import rulewright as rw
from rulewright.backends.native import machine

def optimised(source, target, real=machine.optimised):
    assert threading.current_thread() is not threading.main_thread()
    machine.optimised = real
    os.kill(os.getpid(), signal.SIGINT)
    for _ in range(int(os.environ["ROUNDS"])):
        real(source, target)
    print("compiled", flush=True)
    return real(source, target)

machine.optimised = optimised
"""


def run(script, rounds, *arguments):
    command = [sys.executable, "-c", INTERRUPTED_COMPILER + script, *arguments]
    done = subprocess.run(command, env=os.environ | {"ROUNDS": str(rounds)}, capture_output=True, text=True, timeout=90)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize("call", ["perft hex 1", "check checkers", "simulate hex --workers 2"])
def test_a_command_ends_without_waiting_for_the_compiler(call):
    assert run("from rulewright.cli import main; main()", 10**9, *call.split()) == (130, "", "")


def test_a_program_waits_for_the_compiler_before_it_exits():
    script = "try: rw.simulate(rw.load('hex'))\nexcept KeyboardInterrupt: print('stopped', flush=True)"
    code, out, err = run(script, 15)
    assert (code, sorted(out.split()), err) == (0, ["compiled", "stopped"], "")
