// DIFFERENCE: `index.ceildivs` and `index.floordivs` are lowered as arith's are; mlir-opt's formulas overflow at the ends of the range, so that the least index divided by 2 is positive.
// RUN: pyopt %s -convert-to-llvm | pyopt-run - | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -convert-to-llvm | pyopt-run - | FileCheck %s --check-prefix=THEIRS %}

func.func private @halves(%n: index, %two: index) -> (index, index) {
  %up = index.ceildivs %n, %two
  %down = index.floordivs %n, %two
  return %up, %down : index, index
}

// CHECK:  = -4611686018427387904
// THEIRS: = 4611686018427387904
func.func @main() -> index {
  %least = index.constant -9223372036854775808
  %two = index.constant 2
  %0:2 = call @halves(%least, %two) : (index, index) -> (index, index)
  return %0#0 : index
}
