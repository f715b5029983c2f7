!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @halve(%op: !op {transform.consumed})
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.abs"]} in %root : (!op) -> !op
    transform.include @halve failures(propagate) (%op) : (!op) -> ()
    transform.yield
  }
}
