func.func @brighten(%pixel: i8) -> i8 {
  %lots = arith.constant 1000 : i32
  %most = sat.narrow %lots : i32 to i8
  %bright = sat.add %most, %pixel : i8
  return %bright : i8
}
