"""From `bufferization.dealloc` and `bufferization.clone` to the memref dialect."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from itertools import chain, count
from operator import and_

from pyopt.dialects import arith, bufferization, func, memref, scf
from pyopt.dialects.arith.terms import Arithmetic, Term
from pyopt.dialects.scf.building import Values, repeat
from pyopt.dialects.shaped.casts import cast_to
from pyopt.dialects.shaped.dims import dim_of
from pyopt.ir import Builder, Index, Op, Type, Value
from pyopt.ir.attributes import FALSE, TRUE
from pyopt.ir.symbols import SymbolTables, nearest_symbol_table
from pyopt.ir.types import DYNAMIC, I1, INDEX, FunctionType, MemRefType
from pyopt.pipeline import register_pass
from pyopt.rewrite import Declined, Outcome, Pattern, Rewriter, pattern
from pyopt.rewrite.conversion import Target, convert

_ADDRESSES, _FLAGS = MemRefType([DYNAMIC], INDEX), MemRefType([DYNAMIC], I1)


def _address(b: Builder, buffer: Value) -> Value:
    return b.value(memref.ExtractAlignedPointerAsIndex.create([buffer], [INDEX]))


def _entry(b: Builder, table: Value, position: Index) -> Term:
    return Arithmetic(b)(memref.Load(table, [b.index(position)]))


def _when(b: Builder, condition: Value) -> Builder:
    return b.at(start=b.insert(scf.If(condition)).then_block)


def _free_one(op: bufferization.Dealloc, rw: Rewriter) -> Outcome:
    (buffer,), (owned,) = op.memrefs, op.conditions
    if not op.retained:
        _when(rw, owned).insert(memref.Dealloc(buffer))
        return rw.erase(op)
    term = Arithmetic(rw)
    address = term(_address(rw, buffer))
    differs = [address.ne(_address(rw, other)) for other in op.retained]
    is_last = reduce(and_, differs) & owned
    _when(rw, is_last.value).insert(memref.Dealloc(buffer))
    true = rw.constant(TRUE)
    return rw.replace(op, [((each ^ true) & owned).value for each in differs])


def _free_many(op: bufferization.Dealloc, rw: Rewriter, helper: str) -> Outcome:
    """Lists the addresses and flags in memory, so that the code grows with their number only."""

    def table(like: Sequence[Value], element: Type) -> Value:
        return rw.value(memref.Alloc(MemRefType([len(like)], element)))

    buffers, retained = op.memrefs, op.retained
    addresses, owned, kept = table(buffers, INDEX), table(buffers, I1), table(retained, INDEX)
    for values, target in ((buffers, addresses), (op.conditions, owned), (retained, kept)):
        for i, value in enumerate(values):
            item = value if target is owned else _address(rw, value)
            rw.insert(memref.Store(item, target, [rw.index(i)]))
    any_addresses, any_owned = cast_to(rw, addresses, _ADDRESSES), cast_to(rw, owned, _FLAGS)
    inputs = [any_addresses, cast_to(rw, kept, _ADDRESSES), any_owned]
    frees, owners = table(buffers, I1), table(retained, I1)
    outputs = [cast_to(rw, frees, _FLAGS), cast_to(rw, owners, _FLAGS)]
    rw.insert(func.Call(helper, inputs + outputs, ()))
    for i, buffer in enumerate(buffers):
        _when(rw, _entry(rw, frees, i).value).insert(memref.Dealloc(buffer))
    flags = [_entry(rw, owners, i).value for i in range(len(retained))]
    for each in (addresses, kept, owned, frees, owners):
        rw.insert(memref.Dealloc(each))
    return rw.replace(op, flags)


def _add_helper(table: Op) -> str:
    """A function that tells which addresses to free, and which retained ones gain an owner."""
    taken = SymbolTables().symbols_of(table)
    names = chain(["dealloc_helper"], (f"dealloc_helper_{i}" for i in count()))
    name = next(name for name in names if name not in taken)
    helper = func.Func(name, FunctionType([_ADDRESSES] * 2 + [_FLAGS] * 3, ()))
    helper.update(sym_visibility="private")
    Builder(end=table.regions[0].entry).insert(helper)
    _write_helper(Builder(end=helper.body.entry), *helper.arguments)
    return name


def _write_helper(
    b: Builder, addresses: Value, kept: Value, owned: Value, frees: Value, owners: Value
) -> None:
    """frees[i] = owned[i], unless addresses[i] is kept or came earlier

    owners[j] = whether some owned address is kept[j]
    """
    zero, one = b.indices([0, 1])
    true, false = b.constant(TRUE), b.constant(FALSE)
    address_count, kept_count = [b.value(memref.Dim(each, zero)) for each in (addresses, kept)]

    def disown(b: Builder, j: Value, _: Values) -> Values:
        b.insert(memref.Store(false, owners, [j]))
        return ()

    def decide(b: Builder, i: Value, _: Values) -> Values:
        address, is_owned = _entry(b, addresses, i).value, _entry(b, owned, i).value

        def against_kept(b: Builder, j: Value, is_last: Values) -> Values:
            other = _entry(b, kept, j)
            same = _when(b, other.eq(address).value)
            same.insert(memref.Store((_entry(same, owners, j) | is_owned).value, owners, [j]))
            return [(other.term_for(is_last[0]) & other.ne(address)).value]

        def against_earlier(b: Builder, j: Value, is_last: Values) -> Values:
            other = _entry(b, addresses, j)
            return [(other.term_for(is_last[0]) & other.ne(address)).value]

        is_last = repeat(b, [zero, kept_count, one], [true], against_kept)
        is_last = repeat(b, [zero, i, one], is_last, against_earlier)
        b.insert(memref.Store(b.value(arith.AndI(is_last[0], is_owned)), frees, [i]))
        return ()

    repeat(b, [zero, kept_count, one], (), disown)
    repeat(b, [zero, address_count, one], (), decide)
    b.insert(func.Return([]))


def _lower_deallocs(root: Op) -> Pattern:
    """Adds the helper to each symbol table in `root` that needs it."""
    needy = [op for op in root.walk(bufferization.Dealloc) if len(op.memrefs) > 1]
    tables = dict.fromkeys(filter(None, map(nearest_symbol_table, needy)))
    helpers = {table: _add_helper(table) for table in tables if root.contains(table)}

    @pattern(bufferization.Dealloc)
    def lower_dealloc(op: bufferization.Dealloc, rw: Rewriter) -> Outcome:
        """A buffer is freed if its flag is set, and its address is not that of a retained one."""
        if not op.memrefs:
            return rw.replace(op, [rw.constant(FALSE)] * len(op.results) if op.results else [])
        if len(op.memrefs) == 1:
            return _free_one(op, rw)
        if (table := nearest_symbol_table(op)) not in helpers:
            raise op.plain_error(
                "library function required for generic lowering, but cannot be automatically "
                "inserted when operating on functions"
            )
        return _free_many(op, rw, helpers[table])

    return lower_dealloc


@pattern(bufferization.Clone)
def lower_clone(op: bufferization.Clone, rw: Rewriter) -> Outcome:
    """clone(m) -> a new buffer of m's sizes, with m copied in"""
    source, type = op.input, op.output.type
    if isinstance(type, MemRefType):
        plain = type.with_layout(None)
        if not memref.Cast.converts(plain, type):
            return Declined("no new buffer has that layout")
        sizes = [dim_of(rw, source, dim) for dim in type.dynamic_dims]
        copy = cast_to(rw, rw.value(memref.Alloc(plain, sizes)), type)
    else:
        zero, one = rw.indices([0, 1])
        rank = rw.value(memref.Rank(source))
        shape = rw.value(memref.Alloca(_ADDRESSES, [rank]))

        def record_size(b: Builder, dim: Value, so_far: Values) -> Values:
            size = b.value(memref.Dim(source, dim))
            b.insert(memref.Store(size, shape, [dim]))
            return [b.value(arith.MulI(so_far[0], size))]

        total = repeat(rw, [zero, rank, one], [one], record_size)
        flat = memref.Alloc(MemRefType([DYNAMIC], type.element, None, type.memory_space), total)
        copy = rw.value(memref.Reshape(rw.value(flat), shape, type))
    rw.insert(memref.Copy(source, copy))
    return rw.replace(op, copy)


_LEGAL = ("arith", "func", "memref", "scf")


@register_pass("bufferization-lower-deallocations", title="LowerDeallocationsPass")
def bufferization_lower_deallocations(root: Op) -> bool:
    """Turn `bufferization.dealloc` into comparisons of addresses and `memref.dealloc`."""
    return convert(root, [_lower_deallocs(root)], Target(_LEGAL, [bufferization.Dealloc]))


@register_pass("convert-bufferization-to-memref", title="ConvertBufferizationToMemRefPass")
def convert_bufferization_to_memref(root: Op) -> bool:
    """Lower `bufferization.clone` and `bufferization.dealloc` to the memref dialect."""
    return convert(root, [lower_clone, _lower_deallocs(root)], Target(_LEGAL, ["bufferization"]))
