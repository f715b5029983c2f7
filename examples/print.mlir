// Sums the first three lanes of a scalable vector.
func.func @main() {
  %c3 = arith.constant 3 : index
  %lanes = vector.step : vector<[2]xindex>
  vector.print %lanes : vector<[2]xindex>
  %on = vector.create_mask %c3 : vector<[2]xi1>
  %sum = vector.mask %on { vector.reduction <add>, %lanes : vector<[2]xindex> into index } : vector<[2]xi1> -> index
  vector.print %sum : index
  return
}
