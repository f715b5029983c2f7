func.func private @first()
// -----
func.func @second(%x: i32) -> i32 {
	%late = arith.addi %later, %x : i32
  %later = arith.addi %x, %x : i32
  return %late : i32
}
// -----
func.func private @third()
// ---- a near miss
