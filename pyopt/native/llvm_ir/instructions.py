"""The instruction that each op of the LLVM dialect stands for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import singledispatchmethod

from ...dialects import llvm
from ...dialects.builtin import UnrealizedConversionCast
from ...dialects.llvm import arithmetic, attributes, calls, intrinsics, memory
from ...ir import Diagnostic, Op, Type, Value
from ...ir.attributes import IntegerAttr
from .constants import Constants
from .spelling import Types, identifier, mangled, quoted, words

# The word for each flag that an op may have.
_FLAGS = {"isExact": "exact", "isDisjoint": "disjoint", "nonNeg": "nneg"}
_FUNCTION_FLAGS = {
    "no_inline": "noinline",
    "always_inline": "alwaysinline",
    "inline_hint": "inlinehint",
    "optimize_none": "optnone",
    "no_unwind": "nounwind",
    "will_return": "willreturn",
    "convergent": "convergent",
}
_ODD_CONVENTIONS = {"cc_10": "cc 10", "cc_11": "cc 11"}


def not_lowered(op: Op) -> Diagnostic:
    if isinstance(op, UnrealizedConversionCast):  # It is only the seam of another op, if any.
        op = next((user for user in op.users if user.dialect not in ("llvm", "builtin")), op)
    return op.plain_error(f"'{op.name}' has not been lowered to the LLVM dialect")


def function_flags(op: Op) -> list[str]:
    return [word for key, word in _FUNCTION_FLAGS.items() if key in op.properties]


def convention_of(op: llvm.Func | llvm.Call) -> str:
    name = op.convention.value
    if name.startswith(("ptx_", "spir_", "amdgpu_")):
        return name.removesuffix("cc")
    return "" if name == "ccc" else _ODD_CONVENTIONS.get(name, name)


def _flags(op: Op) -> Iterator[str]:
    if isinstance(op, arithmetic.WithOverflow):
        yield from sorted(op.overflow, reverse=True)
    if isinstance(op, arithmetic.WithFastMath) and op.fastmath is not attributes.STRICT:
        yield op.fastmath.bare.replace(",", "")
    yield from (word for key, word in _FLAGS.items() if key in op.properties)


def _opcode(op: Op) -> str:
    return words(op.name.removeprefix("llvm."), *_flags(op))


def _aligned(text: str, alignment: int | None) -> str:
    return f"{text}, align {alignment}" if alignment else text


def _ordering(op: memory.Access | llvm.Fence, *orderings: str) -> str:
    scope = op.syncscope and f"syncscope({quoted(op.syncscope)})"
    return words(scope, *[each for each in orderings if each != "not_atomic"])


class Instructions:
    """Writes the ops of one function, whose values have `names`, but for constants."""

    def __init__(self, types: Types, declarations: dict[str, str], names: Mapping[Value, str]):
        self.types, self.constants, self.declarations = types, Constants(types), declarations
        self.names = dict(names)

    def name(self, value: Value) -> str:
        if value not in self.names:
            assert value.owner.constant is not None
            self.names[value] = self.constants.text(value.owner.constant, value.type)
        return self.names[value]

    def typed(self, *values: Value) -> str:
        return ", ".join([f"{self.types[value.type]} {self.name(value)}" for value in values])

    def terminator(self, op: Op, labels: Sequence[str]) -> str:
        targets = [f"label %{label}" for label in labels]
        match op:
            case llvm.Return():
                return f"ret {self.typed(*op.operands) or 'void'}"
            case llvm.Br():
                return f"br {targets[0]}"
            case llvm.CondBr():
                return f"br {self.typed(op.condition)}, {', '.join(targets)}"
            case llvm.Switch():
                numbers = op.case_values.elements() if op.case_values else ()
                cases = [
                    f"    {self.constants.typed(number, op.value.type)}, {target}\n"
                    for number, target in zip(numbers, targets[1:])
                ]
                return f"switch {self.typed(op.value)}, {targets[0]} [\n{''.join(cases)}  ]"
        return self.text(op)

    @singledispatchmethod
    def text(self, op: Op) -> str:
        raise not_lowered(op)

    @text.register(llvm.FNeg | llvm.Freeze | llvm.Select | llvm.Unreachable)
    @text.register(llvm.ExtractElement | llvm.InsertElement)
    def _plain(self, op: Op) -> str:
        return words(_opcode(op), self.typed(*op.operands))

    @text.register
    def _binary(self, op: llvm.Binary) -> str:
        return f"{_opcode(op)} {self.typed(op.lhs)}, {self.name(op.rhs)}"

    @text.register
    def _comparison(self, op: llvm.ICmp | llvm.FCmp) -> str:
        return f"{_opcode(op)} {op.predicate.lstrip('_')} {self.typed(op.lhs)}, {self.name(op.rhs)}"

    @text.register
    def _cast(self, op: llvm.Cast) -> str:
        return f"{_opcode(op)} {self.typed(op.source)} to {self.types[op.result.type]}"

    @text.register
    def _member(self, op: llvm.InsertValue | llvm.ExtractValue) -> str:
        return ", ".join([self._plain(op), *map(str, op.position)])

    @text.register
    def _shuffle(self, op: llvm.ShuffleVector) -> str:
        lanes = ", ".join([f"i32 {'poison' if lane < 0 else lane}" for lane in op.mask])
        type = f"<{'vscale x ' * op.v1.type.is_scalable}{len(op.mask)} x i32>"
        return f"{self._plain(op)}, {type} {f'<{lanes}>' if any(op.mask) else 'zeroinitializer'}"

    # Memory.

    @text.register
    def _alloca(self, op: llvm.Alloca) -> str:
        text = words("alloca", "inalloca" * op.inalloca, self.types[op.element])
        text, space = _aligned(f"{text}, {self.typed(op.count)}", op.alignment), op.result.type
        return f"{text}, addrspace({space.address_space})" if space.address_space else text

    @text.register
    def _address(self, op: llvm.GetElementPtr) -> str:
        indices = [f"i32 {i}" if isinstance(i, int) else self.typed(i) for i in op.indices]
        head = words("getelementptr", *op.no_wrap, self.types[op.element])
        return ", ".join([head, self.typed(op.base), *indices])

    @text.register
    def _transfer(self, op: memory.Transfer) -> str:
        operands = [*[self.types[type] for type in op.result_types], self.typed(*op.operands)]
        manner = ["atomic" * (op.ordering != "not_atomic"), "volatile" * op.is_volatile]
        text = words(_opcode(op), *manner, ", ".join(operands), _ordering(op, op.ordering))
        return _aligned(text, op.alignment) + ", !nontemporal !{i32 1}" * op.nontemporal

    @text.register
    def _update(self, op: llvm.AtomicRMW) -> str:
        head = words("atomicrmw", "volatile" * op.is_volatile, op.operation.lstrip("_"))
        text = words(head, self.typed(*op.operands), _ordering(op, op.ordering))
        return _aligned(text, op.alignment)

    @text.register
    def _exchange(self, op: llvm.CmpXchg) -> str:
        head = words("cmpxchg", "weak" * op.weak, "volatile" * op.is_volatile)
        orderings = _ordering(op, op.success_ordering, op.failure_ordering)
        return _aligned(words(head, self.typed(*op.operands), orderings), op.alignment)

    @text.register
    def _fence(self, op: llvm.Fence) -> str:
        return f"fence {_ordering(op, op.ordering)}"

    # Calls.

    def _result(self, op: Op) -> str:
        return self.types[op.results[0].type if op.results else llvm.VOID]

    def _arguments(self, op: Op, values: Iterable[Value]) -> list[str]:
        entries = op.arg_attrs if isinstance(op, calls.WithArgumentAttributes) else None
        return [
            f"{self.types.annotated(value.type, entries, at)} {self.name(value)}"
            for at, value in enumerate(values)
        ]

    def _invocation(self, op: Op, callee: str, arguments: Iterable[str]) -> str:
        text = words(f"{callee}({', '.join(arguments)})", *function_flags(op))
        if not isinstance(op, calls.WithBundles) or not op.bundle_tags:
            return text
        bundles = zip(op.bundle_tags, op.bundles)
        return f"{text} [ {', '.join(f'{quoted(t)}({self.typed(*vs)})' for t, vs in bundles)} ]"

    @text.register
    def _call(self, op: llvm.Call) -> str:
        callee = self.name(op.operands[0]) if op.callee is None else identifier("@", op.callee)
        return words(
            op.tail_call.value.removeprefix("none"),
            _opcode(op),
            convention_of(op),
            *self.types.attributes(op.res_attrs[0].entries if op.res_attrs else {}),
            self.types[op.var_callee_type] if op.var_callee_type else self._result(op),
            self._invocation(op, callee, self._arguments(op, op.arguments)),
        )

    @text.register
    def _call_by_name(self, op: llvm.CallIntrinsic) -> str:
        """LLVM's reader completes the name, and declares the intrinsic."""
        arguments = self._arguments(op, op.arguments)
        invocation = self._invocation(op, identifier("@", op.intrinsic), arguments)
        return words("call", *_flags(op), self._result(op), invocation)

    @text.register
    def _next_argument(self, op: llvm.VaArg) -> str:
        return f"{self._plain(op)}, {self._result(op)}"

    @text.register
    def _assembly(self, op: llvm.InlineAsm) -> str:
        manner = words(
            "sideeffect" * op.has_side_effects,
            "alignstack" * op.is_align_stack,
            "inteldialect" * (op.asm_dialect == "intel"),
        )
        code = f"{quoted(op.asm_string)}, {quoted(op.constraints)}({self.typed(*op.operands)})"
        return words("call", self._result(op), "asm", manner, code)

    @text.register
    def _intrinsic(self, op: llvm.Intrinsic) -> str:
        operands = op.operands[:1] if isinstance(op, llvm.Assume) else op.operands
        types: list[Type] = [value.type for value in operands]
        arguments = self._arguments(op, operands)
        if isinstance(op, intrinsics.Masked):
            at = int(not op.results)  # Of the address.
            arguments[at] = (
                f"{self.types[types[at]]} align {op.alignment} {self.name(operands[at])}"
            )
            if op.results and len(operands) == 2:
                types.append(op.results[0].type)
                arguments.append(f"{self._result(op)} poison")
        for key in op.immediates:
            immediate = op.properties[key]
            assert isinstance(immediate, IntegerAttr)
            types.append(immediate.type)
            arguments.append(self.constants.typed(immediate, immediate.type))
        parameters = [self.types[type] for type in types]
        if isinstance(op, intrinsics.RoundedCast):
            parameters += ["metadata"] * 2
            arguments.append(f'metadata !"round.{op.roundingmode}"')
            arguments.append(f'metadata !"fpexcept.{op.fpExceptionBehavior}"')
        overloads = [[*types, *op.result_types][at] for at in op.overloads]
        name = identifier("@", ".".join([op.function_name, *map(mangled, overloads)]))
        self.declarations[name] = f"declare {self._result(op)} {name}({', '.join(parameters)})"
        return words("call", *_flags(op), self._result(op), self._invocation(op, name, arguments))
