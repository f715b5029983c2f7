"""Random chains of vector ops compute the same after `-canonicalize`."""

import random
from math import prod

import numpy as np
import pytest

import pyopt
from pyopt.analysis import bounds
from pyopt.analysis.interfaces import Aliasing
from pyopt.dialects import arith, func, vector
from pyopt.ir import Builder
from pyopt.ir.affine import AffineMap, dim
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import I1, I32, TensorType, VectorType

SIGNATURE = "%s: i32, %t: i32, %i: index, %x: tensor<4x4xi32>, %y: tensor<4x4xi32>"
SHAPES = [(), (1,), (2,), (4,), (1, 2), (2, 1), (2, 2), (1, 4), (2, 3), (2, 1, 2), (2, 2, 2)]


class Chain:
    """Builds a function whose every step is likely to use the step before."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        shapes = rng.sample(SHAPES, 2)
        vectors = "".join(f", %v{i}: {VectorType(s, I32)}" for i, s in enumerate(shapes))
        self.module = pyopt.parse(f"func.func @f({SIGNATURE}{vectors}) {{ return }}")
        (function,) = self.module.walk(func.Func)
        end = function.body.entry.terminator
        self.b = Builder(before=end)
        s, t, self.index, x, y, *vectors = function.arguments
        self.values, self.tensors = [s, t, *vectors], [x, y]
        steps = rng.sample([name for name in dir(self) if name.startswith("make_")], 4)
        for _ in range(rng.randrange(2, 9)):
            last = self.values[-1] if rng.random() < 0.8 else rng.choice(self.values)
            shape = getattr(last.type, "shape", None)
            made = self.make_broadcast if shape is None else getattr(self, rng.choice(steps))
            if op := made(last, list(shape or ())):
                result = self.b.value(op)
                (self.tensors if isinstance(result.type, TensorType) else self.values).append(
                    result
                )
        end.set_operands([self.values[-1], self.tensors[-1]])
        type = function.function_type
        function.update(function_type=type.__class__(type.inputs, end.operand_types))

    def some(self, shape):
        """A value of that shape, or a scalar for None."""
        type = I32 if shape is None else VectorType(shape, I32)
        known = [value for value in self.values if value.type is type]
        if shape is None or (known and self.rng.random() < 0.7):
            return self.rng.choice(known[-3:])
        if self.rng.random() < 0.5:
            return self.b.value(vector.Broadcast(self.values[0], type))
        numbers = [self.rng.randrange(2) for _ in range(prod(shape))]
        return self.b.constant(DenseElementsAttr.of_integers(type, numbers))

    def position(self, shape):
        depth = self.rng.randint(bool(shape), len(shape))
        indices = [self.rng.randrange(size) for size in shape[:depth]]
        return [self.index if self.rng.random() < 0.07 else index for index in indices]

    def box(self, shape):
        sizes = [self.rng.randint(1, size) for size in shape]
        return [self.rng.randint(0, whole - size) for whole, size in zip(shape, sizes)], sizes

    def mask(self, shape):
        sizes = [self.rng.choice([self.index, 0, 1, 2, 4, 4]) for _ in shape]
        return self.b.value(vector.CreateMask(self.b.indices(sizes), VectorType(shape, I1)))

    def make_broadcast(self, value, shape):
        added = self.rng.choices([1, 2], k=self.rng.randrange(2 + (not shape)))
        wider = added + [size if size > 1 else self.rng.choice([1, 2]) for size in shape]
        return len(wider) < 5 and vector.Broadcast(value, VectorType(wider, I32))

    def make_constant(self, value, shape):
        self.values.append(self.some(self.rng.choice(SHAPES)))

    def make_shape_cast(self, value, shape):
        count = prod(shape)
        first = self.rng.choice([n for n in range(1, count + 1) if count % n == 0])
        new = self.rng.choice([[count], [first, count // first], [1, *shape], [*shape, 1]])
        return len(new) < 5 and vector.ShapeCast(value, VectorType(new, I32))

    def make_transpose(self, value, shape):
        return vector.Transpose(value, self.rng.sample(range(len(shape)), len(shape)))

    def make_extract(self, value, shape):
        return vector.Extract(value, self.position(shape))

    def make_insert(self, value, shape):
        position = self.position(shape)
        return vector.Insert(self.some(shape[len(position) :] or None), value, position)

    def make_extract_slice(self, value, shape):
        depth = self.rng.randint(1, len(shape) or 1)
        return shape and vector.ExtractStridedSlice(value, *self.box(shape[:depth]))

    def make_insert_slice(self, value, shape):
        offsets, sizes = self.box(shape)
        part = sizes[self.rng.randrange(len(shape) or 1) :]
        return shape and vector.InsertStridedSlice(self.some(part), value, offsets)

    def make_shuffle(self, value, shape):
        rows = shape[0] if shape else 1
        mask = self.rng.choices(range(2 * rows), k=self.rng.choice([1, rows, 2 * rows]))
        return vector.Shuffle(value, self.some(shape), mask)

    def make_elements(self, value, shape):
        elements = [*self.b.insert(vector.ToElements(value)).results]
        if self.rng.random() < 0.5:
            elements[self.rng.randrange(len(elements))] = self.some(None)
        return vector.FromElements(elements, VectorType(self.rng.choice([shape, shape[::-1]]), I32))

    def make_reduction(self, value, shape):
        dims = [axis for axis in range(len(shape)) if self.rng.random() < 0.5]
        acc = self.some([size for axis, size in enumerate(shape) if axis not in dims] or None)
        if not dims:
            return None
        op = vector.MultiReduction(self.rng.choice(["add", "mul", "maxsi"]), value, acc, dims)
        return op if self.rng.random() < 0.6 else vector.Mask(op, self.mask(shape))

    def make_select(self, value, shape):
        if not shape:
            return None
        mask = self.mask(shape)
        mask = self.b.value(
            self.rng.choice([self.make_transpose, self.make_extract_slice])(mask, shape)
        )
        return arith.Select(mask, *[self.some(mask.type.shape) for _ in range(2)])

    def placement(self, shape, may_repeat):
        along = self.rng.sample([dim(0), dim(1)] + [0] * may_repeat, len(shape))
        map = AffineMap(2, 0, along)
        lanes = vector.transfer_mask_type(VectorType(shape, I32), map).shape
        mask = self.mask(lanes) if self.rng.random() < 0.25 else None
        indices = self.b.indices(self.rng.choices([0, 0, 0, 2, 3], k=2))
        return (self.tensors[-1], indices), {"permutation_map": map, "mask": mask}

    def make_transfers(self, value, shape):
        if len(shape) not in (1, 2):
            return None
        place, options = self.placement(shape, may_repeat=False)
        self.tensors.append(self.b.value(vector.TransferWrite(value, *place, **options)))
        shape = self.rng.choice([shape, shape[::-1], [2, *shape]][: 4 - len(shape)])
        place, options = self.placement(shape, may_repeat=True)
        return vector.TransferRead(VectorType(shape, I32), *place, self.values[1], **options)


@pytest.mark.parametrize("first", range(0, 400, 100))
def test_canonicalizing_keeps_the_results(first):
    for seed in range(first, first + 100):
        module, numbers = Chain(seed).module, np.random.default_rng(seed)
        (function,) = module.walk(func.Func)
        inputs = [numbers.integers(9, 99, getattr(a.type, "shape", ())) for a in function.arguments]
        inputs[2] = seed % 3
        text, expected = str(module), pyopt.run(module, *inputs)
        pyopt.run_pipeline(module, "canonicalize{test-convergence}")
        for old, new in zip(expected, pyopt.run(module, *inputs)):
            is_defined = ~np.ma.getmaskarray(old)
            assert (np.ma.filled(new, -7) == np.ma.getdata(old))[is_defined].all(), text


def test_vscale_is_positive_and_a_type_cast_is_a_view():
    module = pyopt.parse("""func.func @f() {
      %vscale = vector.vscale
      %buffer = memref.alloc() : memref<4xf32>
      %view = vector.type_cast %buffer : memref<4xf32> to memref<vector<4xf32>>
      return
    }""")
    vscale, buffer, view = [value for op in module.walk() for value in op.results]
    assert bounds.lower_bound(vscale) == 1
    assert Aliasing.of(view.owner).viewed(view) is buffer
