!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @halve(%op: !op {transform.consumed}) {
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}
