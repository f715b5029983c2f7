func.func @twice(%x: i32) -> i32 {
  %first = arith.muli %x, %x : i32
  %second = arith.muli %x, %x : i32
  %sum = arith.addi %first, %second : i32
  return %sum : i32
}
func.func @plus_zero(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  return %same : i32
}
