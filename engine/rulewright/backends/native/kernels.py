"""Writes the LLVM source of a program's kernels: its seats' functions, joined to the template in kernels.ll."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from importlib.resources import files
from string import Template

from rulewright.backends.native import memory
from rulewright.backends.native.functions import Function, Parts
from rulewright.backends.native.module import Module
from rulewright.backends.native.playout import playout_turns
from rulewright.backends.native.primitives import INLINE, define, export, primitives
from rulewright.backends.native.routines import BASE, routines_of
from rulewright.backends.native.splitmix import SPLITMIX_SOURCE
from rulewright.ir import program as layout
from rulewright.ir.node import Node
from rulewright.ir.program import Program, Query

# Kernels are compiled in groups, so that plain random play does not wait for what only search needs.
GROUPS = {
    "batch": ("batch",),
    "playout": ("playout",),
    "tree": ("moves", "sample", "apply", "perft"),
    "by_turn": ("perft_turns",),
}
MAX_STACK_BYTES = 64 * 1024
MAX_INLINED_NODES = 1600
SHORT_ROUTINE_NODES = 30


class KernelSources:
    """Small rules are inlined into each group of kernels. Of large rules, the long routines are compiled once, in a
    module of their own: inlining gains little there, and takes far more than linear time."""

    def __init__(self, module: Module, has_pdep: bool) -> None:
        self.module, self._primitives = module, primitives(module, has_pdep)
        sized = [(routine, routine.size) for routine in routines_of(module)]
        longest = MAX_INLINED_NODES if sum(size for _, size in sized) <= MAX_INLINED_NODES else SHORT_ROUTINE_NODES
        self._shared = [routine for routine, size in sized if size > longest]
        self._inlined = [
            define(f"{routine.signature(module)} {INLINE}", routine.lines(module))
            for routine, size in sized
            if size <= longest
        ]

    def shared(self) -> str:
        """The source of the routines that are not inlined."""
        module, parts = self.module, Parts()
        routines = [
            export(f"{each.signature(module).replace('ptr %', 'ptr noalias %')} nounwind", each.lines(module, parts))
            for each in self._shared
        ]
        return "".join([self._primitives, parts.source(), *routines])

    def group(self, group: str, address_of: Callable[[str], int | str]) -> str:
        """`address_of` finds a routine of the shared module."""
        module = self.module
        texts = [self._primitives, _kernels(module, group), *self._inlined]
        for each in self._shared:
            target = f"inttoptr (i64 {address_of(each.name)} to ptr)"
            call = _tail_call("entry", each.result(module), target, each.arguments)
            texts.append(define(f"{each.signature(module)} {INLINE}", call))
        return "\n".join(texts)


def _kernels(module: Module, group: str) -> str:
    """The template, and what leads from it to the routines."""
    program, state = module.program, module.layout
    constants = {name: value for source in (layout, memory) for name, value in vars(source).items() if name.isupper()}
    sources = ["kernels.ll", *["most.ll"] * bool(program.merit), *["turns.ll"] * (group == "by_turn")]
    text = "".join(files(__package__).joinpath(name).read_text(encoding="utf-8") for name in sources)
    merit, greatest_merit = program.merit or (0, 0)
    template = Template(text).substitute(
        constants | {name: "" if name == group else "internal" for name in GROUPS},
        splitmix=SPLITMIX_SOURCE,
        region=module.region,
        words=module.words,
        state_words=state.words,
        state_bytes=8 * state.words,
        turn=state.starts[layout.TURN],
        log=state.log,
        spare_slot=memory.LOGGED_MOVES + 1,
        has_hooks=int(state.has_hooks),
        passes=int(program.passes),
        turns=playout_turns(program),
        counted="%chances" if program.only_chance else "%length",
        defers_endings=int(program.defers_endings),
        merit=state.starts[merit],
        greatest_merit=greatest_merit,
        list_bytes=8 * (program.max_legal_moves + 1),
    )
    parts = [template, "declare ptr @malloc(i64)\ndeclare void @free(ptr)"]
    for number, seat in enumerate(program.seats):
        parts += [
            _listing(module, f"_seat{number}", f"@allowed{number}"),
            _or_any_move(module, "i1", "can_move", number, "allowed" * seat.tests_moves),
            _or_any_move(module, "i64", "fault", number, "move_fault" * (seat.move_fault.high > 0)),
        ]
    parts += [_listing(module, f"_chance{number}", "@always") for number in range(len(program.chance))]
    for result, name, more in (
        ("i1", "can_move", ""),
        ("i64", "fault", ""),
        ("void", "advance", ", i64 %move"),
        ("void", "stuck", ", i1 %others"),
        ("void", "skip", ""),
        ("i64", "sample_seat", ", ptr %random"),
        ("i64", "list_seat", ", ptr %out"),
    ):
        parts.append(_by_actor(result, name, BASE + more, len(program.seats)))
    parts.append(_by_phase("sample", "ptr %random", [f"ret i64 {layout.FORCED_PASS}"], layout.NO_MOVE, program))
    parts.append(_by_phase("list", "ptr %out", [f"store i64 {layout.FORCED_PASS}, ptr %out", "ret i64 1"], 0, program))
    return "\n".join(parts)


def query_source(module: Module, query: Query) -> str:
    """`read(state, context, out)` writes the values as doubles, and gives the number of a fault or 0."""
    body = Function(module, query.nodes)
    for place, parts in enumerate(query.values):
        top, bottom = (body.emit(f"sitofp {body.typed(part)} to double") for part in parts)
        address = body.emit(f"getelementptr inbounds double, ptr %out, i64 {place}")
        body.lines.append(f"store double {body.emit(f'fdiv double {top}, {bottom}')}, ptr {address}")
    function = export(f"i64 @read({BASE}, ptr %out) nounwind", [*body.lines, f"ret {body.typed(query.fault)}"])
    return primitives(module, has_pdep=False) + function


def writer_source(module: Module, nodes: Sequence[Node]) -> str:
    """`write(state, context, out)` writes the nodes' values one after the other, as the fields of a state lie."""
    body, word = Function(module, nodes), 0
    for node in nodes:
        body.store(node, "%out", word)
        word += memory.words_of(node.type, module.width)
    function = export(f"i64 @write({BASE}, ptr noalias %out) nounwind", [*body.lines, "ret i64 0"])
    return primitives(module, has_pdep=False) + function


def _or_any_move(module: Module, type_: str, name: str, seat: int, test: str) -> str:
    """The seat's own routine; or if that gives 0 and there is a `test`, its first other result for an emitted move."""
    own, signature = f"%own = call {type_} @own_{name}{seat}({BASE})", f"{type_} @{name}{seat}({BASE}) {INLINE}"
    if not test:
        return define(signature, [own, f"ret {type_} %own"])
    widen, narrow = ("zext", "trunc") if type_ == "i1" else ("bitcast", "bitcast")
    ask = [f"%a = call {type_} @{test}{seat}({BASE}, i64 %move)", f"%b = {widen} {type_} %a to i64", "ret i64 %b"]
    either = [own, f"%none = icmp eq {type_} %own, 0", "br i1 %none, label %scan, label %done"]
    either += ["done:", f"ret {type_} %own", "scan:", f"%found = call i64 @scan_{name}{seat}({BASE})"]
    scan = f"call i64 @first_nonzero({BASE}, ptr %move_sets, i64 %n, ptr @test_{name}{seat})"
    return (
        define(f"i64 @test_{name}{seat}({BASE}, i64 %move) {INLINE}", ask)
        + define(f"i64 @scan_{name}{seat}({BASE}) noinline nounwind", _with_move_sets(module, f"_seat{seat}", scan))
        + define(signature, [*either, f"%result = {narrow} i64 %found to {type_}", f"ret {type_} %result"])
    )


def _with_move_sets(module: Module, name: str, call: str) -> list[str]:
    """The body of a function that emits the move sets, and gives the result of a call that uses them."""
    rows, row_bytes = module.program.max_move_sets + 1, 8 * (module.words + 2)
    on_stack = rows * row_bytes <= MAX_STACK_BYTES
    prepare = [
        f"%move_sets = alloca [{rows} x %MoveSet]"
        if on_stack
        else f"%move_sets = call ptr @malloc(i64 {rows * row_bytes})",
        f"%ends = alloca [{rows + 1} x i64]" if on_stack else f"%ends = call ptr @malloc(i64 {8 * rows + 8})",
        "store i64 0, ptr %ends",
        f"%n = call i64 @move_sets{name}({BASE}, ptr %move_sets, ptr %ends)",
    ]
    finish = [f"call void @free(ptr {room})" for room in ("%move_sets", "%ends") if not on_stack]
    return [*prepare, f"%result = {call}", *finish, "ret i64 %result"]


def _listing(module: Module, name: str, allowed: str) -> str:
    """Functions that list the legal moves, and that draw one of them."""
    draw = f"call i64 @draw({BASE}, ptr %random, ptr %move_sets, ptr %ends, i64 %n, ptr {allowed})"
    unfold = f"call i64 @unfold({BASE}, ptr %out, ptr %move_sets, i64 %n, ptr {allowed})"
    return define(f"i64 @sample{name}({BASE}, ptr %random) {INLINE}", _with_move_sets(module, name, draw)) + define(
        f"i64 @list{name}({BASE}, ptr %out) {INLINE}", _with_move_sets(module, name, unfold)
    )


def _tail_call(label: str, result: str, function: str, arguments: str) -> list[str]:
    call = f"call {result} {function}({arguments})"
    return [
        f"{label}:",
        *([call, "ret void"] if result == "void" else [f"%{label}_ = {call}", f"ret {result} %{label}_"]),
    ]


def _by_actor(result: str, name: str, arguments: str, seats: int) -> str:
    cases = " ".join(f"i64 {seat}, label %seat{seat}" for seat in range(1, seats))
    lines = [
        f"%address = getelementptr inbounds i64, ptr %state, i64 {layout.ACTOR}",
        "%actor = load i64, ptr %address",
    ]
    lines.append(f"switch i64 %actor, label %seat0 [{cases}]")
    for seat in range(seats):
        lines += _tail_call(f"seat{seat}", result, f"@{name}{seat}", arguments)
    return define(f"{result} @{name}({arguments}) {INLINE}", lines)


def _by_phase(name: str, argument: str, passing: list[str], when_over: int, program: Program) -> str:
    arguments = f"{BASE}, {argument}"
    cases = [f"i64 {layout.MOVING}, label %moving", f"i64 {layout.PASSING}, label %passing"]
    cases += [f"i64 {layout.CHANCE + number}, label %chance{number}" for number in range(len(program.chance))]
    lines = ["%phase = load i64, ptr %state", f"switch i64 %phase, label %over [{' '.join(cases)}]"]
    lines += [
        "over:",
        f"ret i64 {when_over}",
        "passing:",
        *passing,
        *_tail_call("moving", "i64", f"@{name}_{'most' if program.merit else 'seat'}", arguments),
    ]
    for number in range(len(program.chance)):
        lines += _tail_call(f"chance{number}", "i64", f"@{name}_chance{number}", arguments)
    return define(f"i64 @{name}_by_phase({arguments}) {INLINE}", lines)
