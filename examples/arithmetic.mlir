func.func @scale(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %eight = arith.constant 8 : i32
  %ten = arith.addi %two, %eight : i32
  %scaled = arith.muli %x, %eight : i32
  %shifted = arith.addi %scaled, %ten : i32
  return %shifted : i32
}
