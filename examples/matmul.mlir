// A matrix product, and a schedule that makes it fast. docs/tutorial.md takes it step by step.
//
//   pyopt examples/matmul.mlir -transform-interpreter | pyopt-run - --benchmark

!matrix = tensor<1000x1000xf32>

// a @ b + c
func.func @matmul(%a: !matrix, %b: !matrix, %c: !matrix) -> !matrix {
  %result = linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%c : !matrix) -> !matrix
  return %result : !matrix
}

!op = !transform.any_op

// Each step starts with the one before, so `-transform-interpreter=entry-point=pad` stops there.
module attributes {transform.with_named_sequence} {
  // A tile of 8 x 32 results is 16 registers of 512 bits. The loop over columns goes outside, so
  // that the same 32 columns of b serve every tile below them.
  transform.named_sequence @tile(%root: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tile, %loops:2 = transform.structured.tile_using_for %matmul
        tile_sizes [8, 32] interchange = [1, 0] : (!op) -> (!op, !op, !op)
    transform.yield
  }

  // 32 does not divide 1000, so the last tiles are narrow. Padding gives all of them one static
  // size. `nofold` has it copy b's columns even where they need no padding.
  transform.named_sequence @pad(%root: !op {transform.readonly}) {
    transform.include @tile failures(propagate) (%root) : (!op) -> ()
    %tile = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %padded, %pads, %copy = transform.structured.pad %tile
        {padding_dimensions = [0, 1, 2], nofold_flags = [0, 1, 0], copy_back_op = "none"}
        : (!op) -> (!op, !op, !op)
    transform.yield
  }

  // That copy does not depend on the row. Made once, it is a contiguous panel that stays in cache.
  transform.named_sequence @hoist(%root: !op {transform.readonly}) {
    transform.include @pad failures(propagate) (%root) : (!op) -> ()
    %tile = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %columns = transform.get_producer_of_operand %tile[1] : (!op) -> !op
    %panel = transform.structured.hoist_pad %columns by 1 loops : (!op) -> !op
    transform.yield
  }

  // One step of the sum is the outer product of a column of 8 and a row of 32.
  transform.named_sequence @vectorize(%root: !op {transform.readonly}) {
    transform.include @hoist failures(propagate) (%root) : (!op) -> ()
    %tile = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %step, %sum = transform.structured.tile_using_for %tile tile_sizes [0, 0, 1] : (!op) -> (!op, !op)
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %vectors = transform.structured.vectorize_children_and_apply_patterns %function : (!op) -> !op
    transform.yield
  }

  // The tile is read before the sum and written after it, and stays in registers in between.
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.include @vectorize failures(propagate) (%root) : (!op) -> ()
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %function { transform.apply_patterns.canonicalization } : !op
    transform.apply_cse to %function : !op
    %loops = transform.structured.match ops{["scf.for"]} in %function : (!op) -> !op
    transform.loop.hoist_loop_invariant_subsets %loops : !op
    transform.apply_patterns to %function { transform.apply_patterns.canonicalization } : !op
    transform.yield
  }
}
