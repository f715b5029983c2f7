"""`-view-op-graph`: the IR in Graphviz's language, on standard error."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, pairwise
from math import prod
from typing import NamedTuple

from pyopt.ir import Attribute, Block, Op, Value
from pyopt.ir.attributes import ArrayAttr
from pyopt.ir.elements import DenseElementsAttr
from pyopt.pipeline import register_pass
from pyopt.syntax.printer import Printer, PrintOptions

_LARGE = 16  # Elements; a longer constant or array is left out of a label.


@register_pass("view-op-graph")
def view_op_graph(
    root: Op,
    *,
    max_label_len: int = 20,
    print_attrs: bool = True,
    print_control_flow_edges: bool = False,
    print_data_flow_edges: bool = True,
    print_result_types: bool = True,
) -> bool:
    """Print the ops as a Graphviz graph, with a cluster for each block and each op with regions.

    Solid edges are uses of values, and dashed ones the order within a block. Attributes and types
    are cut off after `max-label-len` characters.
    """
    graph = _Graph(root, max_label_len, print_attrs, print_result_types)
    with graph.group("digraph G"):
        graph.line("compound = true;")
        graph.add_op(root)
        for first, second in graph.sequence if print_control_flow_edges else ():
            graph.edge(first, second, "dashed")
        for value, user in graph.uses if print_data_flow_edges else ():
            graph.edge(graph.sources[value], user, "solid", graph.port(value))
    print(*graph.lines, sep="\n", file=sys.stderr)
    return False


class _Node(NamedTuple):
    number: int
    cluster: int | None = None  # That it stands in for, as an edge cannot end at a cluster.


def _escaped(text: str) -> str:
    return re.sub(r'[{}|<>"]', r"\\\g<0>", text)


class _Graph:
    def __init__(self, root: Op, width: int, has_attributes: bool, has_types: bool) -> None:
        self.width, self.has_attributes, self.has_types = width, has_attributes, has_types
        self.lines: list[str] = []
        self.depth, self.numbers = 0, count(1)
        self.sources: dict[Value, _Node] = {}
        self.uses: list[tuple[Value, _Node]] = []
        self.sequence: list[tuple[_Node, _Node]] = []
        kinds = dict.fromkeys(op.name for op in root.walk_post_order())
        self.hues = {name: i / len(kinds) for i, name in enumerate(kinds)}
        printer = Printer(PrintOptions(local_scope=True))
        printer.namer.name_all(root)
        self.name = printer.text

    def line(self, text: str) -> None:
        self.lines.append("  " * self.depth + text)

    @contextmanager
    def group(self, head: str) -> Iterator[None]:
        self.line(head + " {")
        self.depth += 1
        yield
        self.depth -= 1
        self.line("}")

    @contextmanager
    def cluster(self, label: str) -> Iterator[_Node]:
        number = next(self.numbers)
        with self.group(f"subgraph cluster_{number}"):
            anchor = self.node('label = " ", shape = plain')
            self.line(f'label = "{label}";')
            yield anchor._replace(cluster=number)

    def node(self, attributes: str) -> _Node:
        node = _Node(next(self.numbers))
        self.line(f"v{node.number} [{attributes}];")
        return node

    def edge(self, tail: _Node, head: _Node, style: str, port: str = "") -> None:
        start = f":res_{port}:s" if port and not tail.cluster else ""
        end = f":arg_{port}:n" if port and not head.cluster else ""
        ends = ("lhead", head.cluster), ("ltail", tail.cluster)
        clips = "".join(f"{key} = cluster_{number}, " for key, number in ends if number)
        self.line(f"v{tail.number}{start} -> v{head.number}{end}[{clips}style = {style}];")

    def add_block(self, block: Block) -> None:
        with self.cluster(""):
            for argument in block.arguments:
                label = self.result(argument)
                self.sources[argument] = self.node(f'label = "{label}", shape = Mrecord')
            for first, second in pairwise(map(self.add_op, block)):
                self.sequence.append((first, second))

    def add_op(self, op: Op) -> _Node:
        if op.regions:
            types = f" : ({self.short(', '.join(map(str, op.result_types)))})"
            label = _escaped(op.name) + types * self.has_types
            with self.cluster(label + "\\l" * self.has_attributes + self.attributes(op)) as node:
                for block in [block for region in op.regions for block in region.blocks]:
                    self.add_block(block)
        else:
            color = f"{self.hues[op.name]:f} 0.3 0.95"
            label = self.record(op)
            node = self.node(
                f'fillcolor = "{color}", label = "{label}", shape = Mrecord, style = filled'
            )
        self.uses += [(value, node) for value in op.operands]
        self.sources.update(dict.fromkeys(op.results, node))
        return node

    def record(self, op: Op) -> str:
        operands = "|".join(f"<arg_{self.port(value)}> {self.name(value)}" for value in op.operands)
        results, attributes = "|".join(map(self.result, op.results)), self.attributes(op)
        middle = _escaped(op.name) + "\\l" + (attributes and "\\l" + attributes)
        rows = operands and f"{{{operands}}}", middle, results and f"{{{results}}}"
        return "{" + "|".join(filter(None, rows)) + "}"

    def port(self, value: Value) -> str:
        return re.sub(r"\W", "_", self.name(value)[1:])

    def result(self, value: Value) -> str:
        type = f" {self.short(str(value.type))}" if self.has_types else ""
        return f"<res_{self.port(value)}> {self.name(value)}{type}"

    def attributes(self, op: Op) -> str:
        entries = sorted({**op.properties, **op.attributes}.items()) if self.has_attributes else []
        return "".join(f"{_escaped(key)}: {self.attribute(value)}\\l" for key, value in entries)

    def attribute(self, value: Attribute) -> str:
        if isinstance(value, DenseElementsAttr):
            if value.is_splat:
                return _escaped(str(value))
            if (rank := len(value.type.shape)) and prod(value.type.shape) > _LARGE:
                return f"{'[' * rank}...{']' * rank} : {self.short(str(value.type))}"
        is_long = isinstance(value, ArrayAttr) and len(value.elements) > _LARGE
        return "[...]" if is_long else self.short(str(value))

    def short(self, text: str) -> str:
        return _escaped(text if len(text) <= self.width else text[: self.width] + "...")
