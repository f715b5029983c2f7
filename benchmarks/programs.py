"""The programs on which the tools are compared. All are generated, and the same every time."""

from collections.abc import Iterable
from itertools import count

CLEAN_UP = ["--canonicalize", "--cse"]


def function(
    arguments: str, body: Iterable[str], results: str, types: str, name: str = "@main"
) -> str:
    lines = "\n".join([*body, f"return {results} : {types}"]).replace("\n", "\n  ")
    return f"func.func {name}({arguments}) -> ({types}) {{\n  {lines}\n}}\n"


def chain(ops: int) -> str:
    """One block of integer arithmetic, with constants to merge, sums to fold and duplicates."""
    body = []
    for i in range(ops // 5):
        body += [
            f"%c{i} = arith.constant {i % 7} : i32",
            f"%a{i} = arith.addi %v{i}, %c{i} : i32",
            f"%p{i} = arith.muli %a{i}, %y : i32",
            f"%q{i} = arith.muli %a{i}, %y : i32",
            f"%v{i + 1} = arith.addi %p{i}, %q{i} : i32",
        ]
    return function("%v0: i32, %y: i32", body, f"%v{ops // 5}", "i32")


def unrepeated(ops: int) -> str:
    """Ops of which no two have the same types: the worst case for every cache."""
    body, type = ["%v0 = tensor.empty() : tensor<1xf32>"], "tensor<1xf32>"
    for i in range(ops // 2):
        wider = f"tensor<{i + 2}xf32>"
        body += [
            f"%w{i} = tensor.concat dim(0) %v{i}, %v0 : ({type}, tensor<1xf32>) -> {wider}",
            f"%v{i + 1} = arith.addf %w{i}, %w{i} : {wider}",
        ]
        type = wider
    return function("", body, f"%v{ops // 2}", type)


class Network:
    """Writes Linalg on matrices as an exporter of PyTorch models does."""

    def __init__(self) -> None:
        self.arguments: list[str] = []
        self.body = ["%zero = arith.constant 0.0 : f32"]
        self.shapes: dict[str, tuple[int, ...]] = {}
        self._numbers = count()

    def text(self, result: str) -> str:
        return function(", ".join(self.arguments), self.body, result, self.type(result))

    def type(self, value: str) -> str:
        return f"tensor<{'x'.join(map(str, self.shapes[value]))}xf32>"

    def argument(self, *shape: int) -> str:
        value = self._new(shape)
        self.arguments.append(f"{value}: {self.type(value)}")
        return value

    def linear(self, x: str, width: int) -> str:
        product = self.matmul(x, self.transpose(self.argument(width, self.shapes[x][1])))
        return self.pointwise("arith.addf %in0, %in1", product, self.argument(width))

    def transpose(self, x: str) -> str:
        return self._linalg(
            "transpose", [x], self._empty(self.shapes[x][::-1]), "permutation = [1, 0]"
        )

    def matmul(self, a: str, b: str) -> str:
        return self._linalg("matmul", [a, b], self._zeros((self.shapes[a][0], self.shapes[b][1])))

    def pointwise(self, formula: str, *inputs: str) -> str:
        """A vector among the inputs is repeated for each row or column, as its length allows."""
        return self._generic(formula, inputs, self._empty(self.shapes[inputs[0]]), "parallel")

    def row_sums(self, x: str) -> str:
        return self._generic(
            "arith.addf %in0, %out", [x], self._zeros(self.shapes[x][:1]), "reduction"
        )

    def _generic(self, formula: str, inputs: Iterable[str], init: str, kind: str) -> str:
        inputs = list(inputs)
        rows, columns = self.shapes[inputs[0]]
        subscripts = {(rows, columns): "i, j", (rows,): "i", (columns,): "j"}
        maps = ", ".join(
            f"affine_map<(i, j) -> ({subscripts[self.shapes[v]]})>" for v in [*inputs, init]
        )
        traits = f'{{indexing_maps = [{maps}], iterator_types = ["parallel", "{kind}"]}}'
        arguments = "".join(f"%in{i}: f32, " for i in range(len(inputs)))
        region = f"^bb0({arguments}%out: f32):\n  %r = {formula} : f32\n  linalg.yield %r : f32"
        return self._linalg(
            f"generic {traits}", inputs, init, f"{{\n{region}\n}} -> {self.type(init)}"
        )

    def _zeros(self, shape: tuple[int, ...]) -> str:
        init, value = self._empty(shape), self._new(shape)
        type = self.type(init)
        self.body.append(f"{value} = linalg.fill ins(%zero : f32) outs({init} : {type}) -> {type}")
        return value

    def _empty(self, shape: tuple[int, ...]) -> str:
        value = self._new(shape)
        self.body.append(f"{value} = tensor.empty() : {self.type(value)}")
        return value

    def _linalg(self, head: str, inputs: list[str], init: str, tail: str = "") -> str:
        value, type = self._new(self.shapes[init]), self.type(init)
        ins = f"{', '.join(inputs)} : {', '.join(map(self.type, inputs))}"
        tail = tail or f"-> {type}"
        self.body.append(f"{value} = linalg.{head} ins({ins}) outs({init} : {type}) {tail}")
        return value

    def _new(self, shape: tuple[int, ...]) -> str:
        value = f"%v{next(self._numbers)}"
        self.shapes[value] = shape
        return value


def matmul(size: int) -> str:
    type = f"tensor<{size}x{size}xf32>"
    body = [f"%r = linalg.matmul ins(%a, %b : {type}, {type}) outs(%c : {type}) -> {type}"]
    return function(f"%a: {type}, %b: {type}, %c: {type}", body, "%r", type)


def perceptron(layers: int) -> str:
    net = Network()
    x = net.argument(13, 20)
    for layer in range(layers):
        x = net.pointwise("arith.maximumf %in0, %zero", net.linear(x, 50 + 10 * layer))
    return net.text(x)


def transformer(layers: int) -> str:
    """Each layer has attention and a gated perceptron."""
    net = Network()

    def normalised(x: str) -> str:
        squares = net.row_sums(net.pointwise("arith.mulf %in0, %in0", x))
        scaled = net.pointwise("arith.divf %in0, %in1", x, squares)
        return net.pointwise("arith.mulf %in0, %in1", scaled, net.argument(4096))

    x = net.argument(128, 4096)
    for _ in range(layers):
        y = normalised(x)
        queries, keys, values = (net.linear(y, 1024) for _ in range(3))
        weights = net.pointwise("math.exp %in0", net.matmul(queries, net.transpose(keys)))
        weights = net.pointwise("arith.divf %in0, %in1", weights, net.row_sums(weights))
        x = net.pointwise("arith.addf %in0, %in1", x, net.linear(net.matmul(weights, values), 4096))
        y = normalised(x)
        gate = net.pointwise("math.tanh %in0", net.linear(y, 11008))
        y = net.pointwise("arith.mulf %in0, %in1", gate, net.linear(y, 11008))
        x = net.pointwise("arith.addf %in0, %in1", x, net.linear(y, 4096))
    return net.text(x)
