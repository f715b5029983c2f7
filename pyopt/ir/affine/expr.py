"""Affine expressions: interned trees over dimensions, symbols and 64-bit constants.

Python's operators build them, and tidy up as they go just as far as MLIR does, because the shape
of the tree shows in the output. `simplified` goes further.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import gcd
from operator import index
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

N = TypeVar("N")  # What an expression is evaluated on: integers, or arrays of them.
LeafNames = Callable[["DimExpr | SymbolExpr"], str]

_SIGN_BIT = 1 << 63


def wrapped(value: int) -> int:
    """The value as a signed 64-bit integer."""
    return (value + _SIGN_BIT) % (2 * _SIGN_BIT) - _SIGN_BIT


def fits(value: int) -> bool:
    """Whether the value is a signed 64-bit integer."""
    return -_SIGN_BIT <= value < _SIGN_BIT


class AffineExpr:
    """Equal expressions are one object. Compare with `is`: `expr is constant(0)`."""

    __slots__ = ()

    if TYPE_CHECKING:
        dim_mask: int  # Bit i is set if the expression mentions dimension i.
        symbol_mask: int
        known_divisor: int  # The largest number known to divide it; 0 for the constant 0.
        is_pure_affine: bool  # Multiplies and divides by constants only.
        depth: int

    def __add__(self, other: AffineExpr | int) -> AffineExpr:
        return AddExpr.of(self, as_expr(other))

    def __radd__(self, other: int) -> AffineExpr:
        return AddExpr.of(self, constant(other))

    def __neg__(self) -> AffineExpr:
        return MulExpr.of(self, constant(-1))

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return self + -other

    def __rsub__(self, other: int) -> AffineExpr:
        return -self + other

    def __mul__(self, other: AffineExpr | int) -> AffineExpr:
        return MulExpr.of(self, as_expr(other))

    def __rmul__(self, other: int) -> AffineExpr:
        return MulExpr.of(self, constant(other))

    def __floordiv__(self, other: AffineExpr | int) -> AffineExpr:
        return FloorDivExpr.of(self, as_expr(other))

    def ceildiv(self, other: AffineExpr | int) -> AffineExpr:
        return CeilDivExpr.of(self, as_expr(other))

    def __mod__(self, other: AffineExpr | int) -> AffineExpr:
        return ModExpr.of(self, as_expr(other))

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"

    def text(self, names: LeafNames | None = None) -> str:
        """Its spelling, where `names` may spell dimensions and symbols."""
        raise NotImplementedError

    def operand_text(self, names: LeafNames | None) -> str:
        """Its spelling where it must bind tightly."""
        return self.text(names)

    @property
    def is_symbolic(self) -> bool:
        """Whether it is made of symbols and constants alone."""
        return not self.dim_mask

    @property
    def used_dims(self) -> list[int]:
        return set_bits(self.dim_mask)

    @property
    def used_symbols(self) -> list[int]:
        return set_bits(self.symbol_mask)

    def uses_dim(self, position: int) -> bool:
        return bool(self.dim_mask >> position & 1)

    def is_multiple_of(self, factor: int) -> bool:
        """Whether the non-zero `factor` is known to divide it."""
        return self.known_divisor % factor == 0

    def walk(self) -> Iterator[AffineExpr]:
        """Every subexpression, operands first."""
        yield self

    def summands(self) -> list[AffineExpr]:
        return [self]

    def evaluate(self, dims: Sequence[N], symbols: Sequence[N] = ()) -> N | int:
        """Its exact value, on integers or on NumPy arrays. May raise `ZeroDivisionError`."""
        raise NotImplementedError

    def substitute(self, replacements: Mapping[AffineExpr, AffineExpr]) -> AffineExpr:
        """Replaces subexpressions, outermost first, without looking into the replacements."""
        return replacements.get(self, self)

    def replace(
        self, dims: Sequence[AffineExpr] = (), symbols: Sequence[AffineExpr] = ()
    ) -> AffineExpr:
        """Replaces dimensions and symbols by position. Those past the end of a list stay."""
        return self

    def shift_dims(self, shift: int, start: int = 0) -> AffineExpr:
        """Renumbers the dimensions from `start` on."""
        return self.substitute({dim(i): dim(i + shift) for i in self.used_dims if i >= start})

    def shift_symbols(self, shift: int, start: int = 0) -> AffineExpr:
        moved = (i for i in self.used_symbols if i >= start)
        return self.substitute({symbol(i): symbol(i + shift) for i in moved})

    def simplified(self, num_dims: int = 0, num_symbols: int = 0) -> AffineExpr:
        """With like terms collected. The counts only affect the order of semi-affine terms."""
        from .flatten import simplify

        inputs = max(num_dims, num_symbols, (self.dim_mask | self.symbol_mask).bit_length())
        return simplify(self, 0 if self.is_pure_affine else inputs)

    def linear_form(self) -> tuple[dict[AffineExpr, int], int] | None:
        """The non-zero coefficient of each dimension and symbol, and the constant term.

        None unless the expression is such a sum.
        """
        from .flatten import linear_form

        return linear_form(self)

    def direction(self, variable: AffineExpr) -> int | None:
        """How it moves as a dimension or symbol grows: 1 never down, -1 never up, 0 not at all.

        None if it may go either way.
        """
        return int(self is variable)


class _Leaf(AffineExpr):
    __slots__ = ("dim_mask", "symbol_mask", "known_divisor")
    _instances: ClassVar[dict[int, Any]]
    is_pure_affine = True
    depth = 0

    def __init_subclass__(cls) -> None:
        cls._instances = {}

    def __new__(cls, number: int) -> Self:
        leaf: Self | None = cls._instances.get(number)
        if leaf is None:
            leaf = object.__new__(cls)
            leaf.dim_mask, leaf.symbol_mask, leaf.known_divisor = 0, 0, 1
            leaf._describe(index(number))  # Or all who ask for 1 would get the first one's `True`.
            cls._instances[number] = leaf
        return leaf

    def _describe(self, number: int) -> None:
        raise NotImplementedError


class DimExpr(_Leaf):
    __slots__ = __match_args__ = ("position",)

    def _describe(self, number: int) -> None:
        self.position, self.dim_mask = number, 1 << number

    def text(self, names: LeafNames | None = None) -> str:
        return names(self) if names else f"d{self.position}"

    def evaluate(self, dims: Sequence[N], symbols: Sequence[N] = ()) -> N:
        return dims[self.position]

    def replace(
        self, dims: Sequence[AffineExpr] = (), symbols: Sequence[AffineExpr] = ()
    ) -> AffineExpr:
        return dims[self.position] if self.position < len(dims) else self


class SymbolExpr(_Leaf):
    __slots__ = __match_args__ = ("position",)

    def _describe(self, number: int) -> None:
        self.position, self.symbol_mask = number, 1 << number

    def text(self, names: LeafNames | None = None) -> str:
        return names(self) if names else f"s{self.position}"

    def evaluate(self, dims: Sequence[N], symbols: Sequence[N] = ()) -> N:
        return symbols[self.position]

    def replace(
        self, dims: Sequence[AffineExpr] = (), symbols: Sequence[AffineExpr] = ()
    ) -> AffineExpr:
        return symbols[self.position] if self.position < len(symbols) else self


class ConstantExpr(_Leaf):
    __slots__ = __match_args__ = ("value",)

    def _describe(self, number: int) -> None:
        self.value, self.known_divisor = number, abs(number)

    def text(self, names: LeafNames | None = None) -> str:
        return str(self.value)

    def evaluate(self, dims: Sequence[N], symbols: Sequence[N] = ()) -> int:
        return self.value


def dim(position: int) -> AffineExpr:
    return DimExpr(position)


def symbol(position: int) -> AffineExpr:
    return SymbolExpr(position)


def constant(value: int) -> AffineExpr:
    return ConstantExpr(value if -_SIGN_BIT <= value < _SIGN_BIT else wrapped(value))


def dims(count: int, start: int = 0) -> tuple[AffineExpr, ...]:
    """For unpacking: `i, j = dims(2)`."""
    return tuple(map(DimExpr, range(start, start + count)))


def symbols(count: int, start: int = 0) -> tuple[AffineExpr, ...]:
    return tuple(map(SymbolExpr, range(start, start + count)))


def as_expr(value: AffineExpr | int) -> AffineExpr:
    return value if isinstance(value, AffineExpr) else constant(value)


def set_bits(mask: int) -> list[int]:
    return [i for i in range(mask.bit_length()) if mask >> i & 1]


class BinaryExpr(AffineExpr):
    """`of` builds one and tidies it; the constructor takes the operands as they are."""

    __slots__ = (
        "lhs",
        "rhs",
        "dim_mask",
        "symbol_mask",
        "known_divisor",
        "is_pure_affine",
        "depth",
    )
    __match_args__ = ("lhs", "rhs")
    lhs: AffineExpr
    rhs: AffineExpr
    operator: ClassVar[str]
    _instances: ClassVar[dict[tuple[AffineExpr, AffineExpr], Any]]
    _built: ClassVar[dict[tuple[AffineExpr, AffineExpr], AffineExpr]]

    def __init_subclass__(cls) -> None:
        cls._instances, cls._built = {}, {}

    def __new__(cls, lhs: AffineExpr, rhs: AffineExpr) -> Self:
        expr: Self | None = cls._instances.get((lhs, rhs))
        if expr is None:
            expr = object.__new__(cls)
            expr.lhs, expr.rhs = lhs, rhs
            expr.dim_mask = lhs.dim_mask | rhs.dim_mask
            expr.symbol_mask = lhs.symbol_mask | rhs.symbol_mask
            expr.depth = 1 + max(lhs.depth, rhs.depth)
            expr.known_divisor = expr._divisor()
            is_linear = cls is AddExpr or isinstance(rhs, ConstantExpr)
            expr.is_pure_affine = is_linear and lhs.is_pure_affine and rhs.is_pure_affine
            cls._instances[lhs, rhs] = expr
        return expr

    @classmethod
    def of(cls, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
        expr = cls._built.get((lhs, rhs))
        if expr is None:
            expr = cls._built[lhs, rhs] = cls._build(lhs, rhs)
        return expr

    @classmethod
    def _build(cls, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
        if isinstance(lhs, ConstantExpr) and isinstance(rhs, ConstantExpr):
            value = cls.fold(lhs.value, rhs.value)
            return cls(lhs, rhs) if value is None else ConstantExpr(value)
        if tidied := cls._tidy(lhs, rhs):
            return tidied
        if cls in (AddExpr, MulExpr) and _variable_order(rhs) < _variable_order(lhs) < _LAST:
            return cls(rhs, lhs)
        return cls(lhs, rhs)

    @staticmethod
    def compute(a: Any, b: Any) -> Any:
        raise NotImplementedError

    @classmethod
    def fold(cls, a: int, b: int) -> int | None:
        """The result, unless it is undefined or overflows."""
        value: int = cls.compute(a, b)
        return value if fits(value) else None

    @classmethod
    def _tidy(cls, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
        """A better form of the expression, of which at most one operand is constant."""
        raise NotImplementedError

    def _divisor(self) -> int:
        return gcd(self.lhs.known_divisor, self.rhs.known_divisor)

    def with_operands(self, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
        return self if lhs is self.lhs and rhs is self.rhs else self.of(lhs, rhs)

    def text(self, names: LeafNames | None = None) -> str:
        return f"{self.lhs.operand_text(names)} {self.operator} {self.rhs.operand_text(names)}"

    def operand_text(self, names: LeafNames | None) -> str:
        return f"({self.text(names)})"

    def walk(self) -> Iterator[AffineExpr]:
        pending: list[AffineExpr] = [self]
        found = []
        while pending:
            found.append(expr := pending.pop())
            if isinstance(expr, BinaryExpr):
                pending += expr.lhs, expr.rhs
        return reversed(found)

    def evaluate(self, dims: Sequence[N], symbols: Sequence[N] = ()) -> N | int:
        value: N = self.compute(self.lhs.evaluate(dims, symbols), self.rhs.evaluate(dims, symbols))
        return value

    def substitute(self, replacements: Mapping[AffineExpr, AffineExpr]) -> AffineExpr:
        return replacements.get(self) or self.with_operands(
            self.lhs.substitute(replacements), self.rhs.substitute(replacements)
        )

    def replace(
        self, dims: Sequence[AffineExpr] = (), symbols: Sequence[AffineExpr] = ()
    ) -> AffineExpr:
        return self.with_operands(self.lhs.replace(dims, symbols), self.rhs.replace(dims, symbols))

    def direction(self, variable: AffineExpr) -> int | None:
        if not (self.dim_mask & variable.dim_mask or self.symbol_mask & variable.symbol_mask):
            return 0
        if isinstance(self, ModExpr) or not isinstance(self.rhs, ConstantExpr):
            return None
        inner = self.lhs.direction(variable)
        return -inner if inner and self.rhs.value < 0 else inner


_LAST = (2, 0)


def _variable_order(expr: AffineExpr) -> tuple[int, int]:
    """Two bare variables commute into this order."""
    if isinstance(expr, DimExpr | SymbolExpr):
        return isinstance(expr, SymbolExpr), expr.position
    return _LAST


def split_factor(expr: AffineExpr) -> tuple[AffineExpr, int]:
    """`x * c` as (x, c), and anything else as itself times 1."""
    if isinstance(expr, MulExpr) and isinstance(expr.rhs, ConstantExpr):
        return expr.lhs, expr.rhs.value
    return expr, 1


class AddExpr(BinaryExpr):
    __slots__ = ()
    operator = "+"

    @staticmethod
    def compute(a: Any, b: Any) -> Any:
        return a + b

    @classmethod
    def _tidy(cls, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
        """Dimensions come before symbols, and one constant last; x * a + x * b -> x * (a + b)."""
        if isinstance(lhs, ConstantExpr) or (lhs.is_symbolic and not rhs.is_symbolic):
            return rhs + lhs
        if rhs is constant(0):
            return lhs
        (left, left_factor), (right, right_factor) = split_factor(lhs), split_factor(rhs)
        if left is right:
            return left * (left_factor + right_factor)
        match lhs, rhs:
            case AddExpr(rest, ConstantExpr(a)), ConstantExpr(b):
                return rest + (a + b)
            case AddExpr(rest, ConstantExpr(a)), _:
                return rest + rhs + a
        return cls._remainder(lhs, rhs)

    @classmethod
    def _remainder(cls, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
        """x - (x floordiv q) * q -> x mod q"""
        match rhs:
            case MulExpr(MulExpr(FloorDivExpr(x, q), factor), ConstantExpr(-1)):
                return x % q if x is lhs and factor is q else None
            case MulExpr(FloorDivExpr(x, q), factor):
                if x is lhs and isinstance(q, ConstantExpr) and q.value > 0 and q is -factor:
                    return x % q
                if isinstance(lhs, AddExpr) and (tail := cls._tidy(lhs.rhs, rhs)):
                    return lhs.lhs + tail
        return None

    def text(self, names: LeafNames | None = None) -> str:
        left = self.lhs.text(names)
        term, factor = split_factor(self.rhs)
        if factor == -1:
            right = term.operand_text(names) if isinstance(term, AddExpr) else term.text(names)
            return f"{left} - {right}"
        if factor < 0:
            return f"{left} - {term.operand_text(names)} * {wrapped(-factor)}"
        if isinstance(self.rhs, ConstantExpr) and self.rhs.value < 0:
            return f"{left} - {wrapped(-self.rhs.value)}"
        return f"{left} + {self.rhs.text(names)}"

    def summands(self) -> list[AffineExpr]:
        return self.lhs.summands() + self.rhs.summands()

    def direction(self, variable: AffineExpr) -> int | None:
        left, right = self.lhs.direction(variable), self.rhs.direction(variable)
        return None if left is None or right is None or left * right < 0 else left or right


class MulExpr(BinaryExpr):
    __slots__ = ()
    operator = "*"

    @staticmethod
    def compute(a: Any, b: Any) -> Any:
        return a * b

    @classmethod
    def _tidy(cls, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
        """Dimensions come before symbols, and one constant last."""
        if not lhs.is_symbolic and not rhs.is_symbolic:
            return None
        if isinstance(lhs, ConstantExpr) or not rhs.is_symbolic:
            return rhs * lhs
        match lhs, rhs:
            case _, ConstantExpr(1):
                return lhs
            case _, ConstantExpr(0):
                return rhs
            case MulExpr(rest, ConstantExpr(a)), ConstantExpr(b):
                return rest * (a * b)
            case MulExpr(rest, ConstantExpr(a)), _:
                return rest * rhs * a
        return None

    def _divisor(self) -> int:
        product = self.lhs.known_divisor * self.rhs.known_divisor
        return product if fits(product) else product & -product  # Wrapping keeps only the twos.

    def text(self, names: LeafNames | None = None) -> str:
        if self.rhs is constant(-1):
            return f"-{self.lhs.operand_text(names)}"
        return super().text(names)


class DivisionExpr(BinaryExpr):
    """`floordiv` or `ceildiv`."""

    __slots__ = ()

    @classmethod
    def fold(cls, a: int, b: int) -> int | None:
        return super().fold(a, b) if b else None

    @classmethod
    def _tidy(cls, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
        """Divides a constant factor exactly, and floors a sum by parts if one part is exact."""
        if not isinstance(rhs, ConstantExpr) or not (divisor := rhs.value):
            return None
        if divisor == 1:
            return lhs
        match lhs:
            case MulExpr(rest, ConstantExpr(factor)) if factor % divisor == 0:
                return rest * (factor // divisor)
            case AddExpr(a, b) if cls is FloorDivExpr:
                if a.is_multiple_of(divisor) or b.is_multiple_of(divisor):
                    return a // divisor + b // divisor
        return None

    def _divisor(self) -> int:
        divisor = abs(self.rhs.value) if isinstance(self.rhs, ConstantExpr) else 0
        is_exact = divisor and self.lhs.is_multiple_of(divisor)
        return self.lhs.known_divisor // divisor if is_exact else 1


class FloorDivExpr(DivisionExpr):
    __slots__ = ()
    operator = "floordiv"

    @staticmethod
    def compute(a: Any, b: Any) -> Any:
        return a // b


class CeilDivExpr(DivisionExpr):
    __slots__ = ()
    operator = "ceildiv"

    @staticmethod
    def compute(a: Any, b: Any) -> Any:
        return -(-a // b)


class ModExpr(BinaryExpr):
    """Defined only for a positive modulus."""

    __slots__ = ()
    operator = "mod"

    @staticmethod
    def compute(a: Any, b: Any) -> Any:
        return a % b

    @classmethod
    def fold(cls, a: int, b: int) -> int | None:
        return a % b if b > 0 else None

    @classmethod
    def _tidy(cls, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
        """Drops multiples of the modulus."""
        if not isinstance(rhs, ConstantExpr) or (modulus := rhs.value) < 1:
            return None
        if lhs.is_multiple_of(modulus):
            return constant(0)
        match lhs:
            case AddExpr(multiple, rest) if multiple.is_multiple_of(modulus):
                return rest % modulus
            case AddExpr(rest, multiple) if multiple.is_multiple_of(modulus):
                return rest % modulus
            case ModExpr(rest, ConstantExpr(inner)) if inner > 0 and inner % modulus == 0:
                return rest % modulus
        return None
