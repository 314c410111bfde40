"""Writes core nodes as LLVM functions. A region is one integer up to 128 bits, and a vector of words above."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence

from rulewright.backends.native.memory import StateLayout, pack, words_of
from rulewright.core.node import LARGEST, Node, Type, reachable
from rulewright.core.program import CELL_BITS, Program
from rulewright.core.schedule import Block, Step, schedule

CHEAP = 24  # operations that cost less than a jump that is guessed wrong
_INSTRUCTIONS = {"add": "add", "subtract": "sub", "multiply": "mul", "union": "or", "both": "and"}


class Module:
    """What the functions of one program share: its types, its tables and its calls to hooks."""

    def __init__(self, program: Program, layout: StateLayout, callback: int) -> None:
        self.program, self.layout, self.callback = program, layout, callback
        self.width, self.words = program.width, program.width // 64
        self.is_vector = self.words > 2
        self.region = f"<{self.words} x i64>" if self.is_vector else f"i{self.width}"
        self.suffix = f"v{self.words}i64" if self.is_vector else self.region
        self.calls: list[Node] = []
        self._tables: dict[tuple[Type, tuple[int, ...]], ctypes.Array[ctypes.c_char]] = {}

    def type(self, type_: Type) -> str:
        return {"bool": "i1", "int": "i64", "region": self.region}[type_]

    def table(self, node: Node) -> int:
        """The table's address. Tables stay out of the source, which LLVM would be slow to read."""
        key = (node.type, node.value)
        if key not in self._tables:
            self._tables[key] = ctypes.create_string_buffer(pack([node.type] * len(node.value), node.value, self.width))
        return ctypes.addressof(self._tables[key])

    def constant(self, type_: Type, value: int) -> str:
        if type_ != "region" or not self.is_vector:
            return str(int(value))
        return "<" + ", ".join(f"i64 {value >> 64 * word & (1 << 64) - 1}" for word in range(self.words)) + ">"


class Function:
    """The body of a function that has `%state` and `%context`, and whichever other arguments its nodes name."""

    def __init__(self, module: Module, results: Sequence[Node]) -> None:
        self.module, self.lines, self.label = module, ["entry:"], "entry"
        self._count = 0
        self._names: dict[Node, str] = {}
        self._tuples: dict[Node, list[str]] = {}
        places = dict(zip(module.program.fields, module.layout.starts, strict=False))
        for node in reachable(results):
            if node.op == "input":
                self._names[node] = (
                    self.load(node.type, "%state", places[node.value])
                    if node.value in places
                    else self._argument(node.value)
                )
            elif node.op == "call":
                words = sum(
                    words_of(type_, module.width) for type_ in (*(arg.type for arg in node.args), *node.value.results)
                )
                self._names[node] = self.emit(f"alloca [{words} x i64]")
        self._block(schedule(results, CHEAP))

    def _argument(self, name: str) -> str:
        if name == "others_can_move":
            return "%others"
        shifted = self.emit(f"lshr i64 %move, {CELL_BITS * ('to', 'from', 'action').index(name)}")
        return shifted if name == "action" else self.emit(f"and i64 {shifted}, {(1 << CELL_BITS) - 1}")

    def fresh(self) -> str:
        self._count += 1
        return f"n{self._count}"

    def emit(self, instruction: str) -> str:
        self.lines.append(f"%{(name := self.fresh())} = {instruction}")
        return f"%{name}"

    def begin(self, label: str) -> None:
        self.lines.append(f"{label}:")
        self.label = label

    def name(self, node: Node) -> str:
        return self.module.constant(node.type, node.value) if node.is_const else self._names[node]

    def typed(self, node: Node) -> str:
        return f"{self.module.type(node.type)} {self.name(node)}"

    def load(self, type_: Type, base: str, word: int | str, note: str = "") -> str:
        address = self.emit(f"getelementptr inbounds i64, ptr {base}, i64 {word}")
        value = self.emit(f"load {self.module.type('int' if type_ == 'bool' else type_)}, ptr {address}, align 8{note}")
        return self.emit(f"trunc i64 {value} to i1") if type_ == "bool" else value

    def store(self, node: Node, base: str, word: int) -> None:
        value = f"i64 {self.emit(f'zext {self.typed(node)} to i64')}" if node.type == "bool" else self.typed(node)
        self.lines.append(
            f"store {value}, ptr {self.emit(f'getelementptr inbounds i64, ptr {base}, i64 {word}')}, align 8"
        )

    def _block(self, block: Block) -> None:
        for step in block.steps:
            node = step.nodes[0]
            if node.op == "loop":
                self._loop(step)
            elif step.blocks:
                self._branch(step)
            elif node.op == "call":
                self._call(node)
            else:
                self._names[node] = self._tuples[node.args[0]][node.value] if node.op == "pick" else self._plain(node)

    def _branch(self, step: Step) -> None:
        labels, join, ends = (self.fresh(), self.fresh()), self.fresh(), []
        self.lines.append(f"br {self.typed(step.nodes[0].args[0])}, label %{labels[0]}, label %{labels[1]}")
        for label, block in zip(labels, step.blocks, strict=True):
            self.begin(label)
            self._block(block)
            self.lines.append(f"br label %{join}")
            ends.append(self.label)
        self.begin(join)
        for node in step.nodes:
            sides = ", ".join(f"[{self.name(side)}, %{end}]" for side, end in zip(node.args[1:], ends, strict=True))
            self._names[node] = self.emit(f"phi {self.module.type(node.type)} {sides}")

    def _loop(self, step: Step) -> None:
        variables, firsts, nexts, again = step.nodes[0].loop_parts()
        before, head, after = self.label, self.fresh(), self.fresh()
        self.lines.append(f"br label %{head}")
        self.begin(head)
        phis = len(self.lines)
        self._names |= {variable: f"%{self.fresh()}" for variable in variables}
        self._block(step.blocks[0])
        self.lines[phis:phis] = [
            f"{self.name(variable)} = phi {self.module.type(variable.type)} [{self.name(first)}, %{before}], [{self.name(later)}, %{self.label}]"
            for variable, first, later in zip(variables, firsts, nexts, strict=True)
        ]
        self.lines.append(f"br {self.typed(again)}, label %{head}, label %{after}")
        self._tuples[step.nodes[0]] = [self.name(node) for node in nexts]
        self.begin(after)

    def _call(self, node: Node) -> None:
        """The arguments go to a buffer, and the results come back at its start."""
        module, buffer, (ask, skip, done) = self.module, self._names[node], (self.fresh() for _ in range(3))
        module.calls.append(node)
        self.lines.append(f"br {self.typed(node.args[0])}, label %{ask}, label %{skip}")
        self.begin(ask)
        word = 0
        for arg in node.args[1:]:
            self.store(arg, buffer, word)
            word += words_of(arg.type, module.width)
        target = f"inttoptr (i64 {module.callback} to ptr)"
        self.lines.append(f"call void {target}(i64 {len(module.calls) - 1}, ptr {buffer}, ptr %state, ptr %context)")
        results, word = [], 0
        for type_ in node.value.results:
            results.append((module.type(type_), self.load(type_, buffer, word)))
            word += words_of(type_, module.width)
        self.lines += [f"br label %{done}", f"{skip}:", f"br label %{done}"]
        self.begin(done)
        self._tuples[node] = [
            self.emit(f"phi {type_} [{value}, %{ask}], [zeroinitializer, %{skip}]") for type_, value in results
        ]

    def _plain(self, node: Node) -> str:
        module, op, args, emit = self.module, node.op, node.args, self.emit
        first, last = self.typed(args[0]), self.name(args[-1])
        if op in _INSTRUCTIONS:
            return emit(f"{_INSTRUCTIONS[op]} {first}, {last}")
        match op:
            case "not":
                return emit(f"xor {first}, true")
            case "select":
                return emit(f"select {first}, {self.typed(args[1])}, {self.typed(args[2])}, !unpredictable !0")
            case "less":
                return emit(f"icmp slt {first}, {last}")
            case "equal" if args[0].type == "region":
                return emit(
                    f"xor i1 {emit(f'call i1 @any({module.region} ' + emit(f'xor {first}, {last}') + ')')}, true"
                )
            case "equal":
                return emit(f"icmp eq {first}, {last}")
            case "without":
                return emit(
                    f"and {first}, {emit(f'xor {self.typed(args[1])}, ' + module.constant('region', (1 << module.width) - 1))}"
                )
            case "raise" | "lower":
                return self._shift(args[0], args[1].value * (1 if op == "raise" else -1))
            case "product_fits":
                return emit(f"call i1 @product_fits({first}, i64 {last}, i128 {LARGEST})")
            case "table":
                return self._lookup(node)
            case "offer":
                return emit(
                    f"call i64 @offer(ptr %offers, ptr %ends, {first}, {self.typed(args[1])}, i64 {node.value}, {self.typed(args[2])})"
                )
        return emit(f"call {module.type(node.type)} @{op}({', '.join(map(self.typed, args))})")

    def _lookup(self, node: Node) -> str:
        module = self.module
        word = self.emit(f"mul {self.typed(node.args[0])}, {words_of(node.type, module.width)}")
        return self.load(node.type, f"inttoptr (i64 {module.table(node)} to ptr)", word, ", !invariant.load !0")

    def _shift(self, node: Node, by: int) -> str:
        module = self.module
        if not module.is_vector:
            return self.emit(f"{'shl' if by > 0 else 'lshr'} {self.typed(node)}, {abs(by)}")

        def moved(words: int) -> str:
            lanes = ", ".join(
                f"i32 {lane - words if 0 <= lane - words < module.words else module.words}"
                for lane in range(module.words)
            )
            return self.emit(
                f"shufflevector {self.typed(node)}, {module.region} zeroinitializer, <{module.words} x i32> <{lanes}>"
            )

        words, rest = divmod(by, 64)
        amount = "<" + ", ".join([f"i64 {rest}"] * module.words) + ">"
        parts = ", ".join(f"{module.region} {part}" for part in (moved(words), moved(words + 1), amount))
        return self.emit(f"call {module.region} @llvm.fshl.{module.suffix}({parts})")
