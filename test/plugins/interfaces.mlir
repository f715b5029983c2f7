// DEFINE: %{opt} = pyopt %s --load-dialect-plugin=%S/Inputs/grid.py
// RUN: %{opt} -linalg-tile="op=grid.copy tile-sizes=4" --verify-semantics | FileCheck %s --check-prefix=TILE
// RUN: %{opt} -linalg-vectorize="op=grid.copy vector-sizes=16" --verify-semantics | FileCheck %s --check-prefix=VECTOR
// RUN: %{opt} -linalg-pad="op=linalg.abs" -canonicalize | FileCheck %s --check-prefix=BOUND
// RUN: %{opt} -resolve-shaped-type-result-dims | FileCheck %s --check-prefix=SIZE
// RUN: %{opt} -inline --explain 2>%t | FileCheck %s --check-prefix=INLINE
// RUN: FileCheck %s --check-prefix=WHY < %t

// TILE-LABEL: func.func @tiled
// TILE:         scf.for
// TILE:           %[[TILE:.+]] = "grid.copy"({{.*}}) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// TILE-NEXT:      tensor.insert_slice %[[TILE]]
// VECTOR:     vector.mask {{.*}} vector.transfer_write {{.*}} : vector<16xf32>, tensor<8xf32>
func.func @tiled(%x: tensor<8xf32>, %init: tensor<8xf32>) -> tensor<8xf32> {
  %copy = "grid.copy"(%x, %init) : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %copy : tensor<8xf32>
}

// A lane is at most 31, and each op after it states its size: 2 * 31 + 3.
// BOUND-LABEL: func.func @bounded
// BOUND:         linalg.abs ins(%{{.+}} : tensor<65xf32>)
func.func @bounded(%x: tensor<32xf32>, %y: tensor<3xf32>) -> tensor<?xf32> {
  %lane = "grid.lane"() : () -> index
  %part = tensor.extract_slice %x[0] [%lane] [1] : tensor<32xf32> to tensor<?xf32>
  %twice = "grid.twice"(%part) : (tensor<?xf32>) -> tensor<?xf32>
  %all = tensor.concat dim(0) %twice, %y : (tensor<?xf32>, tensor<3xf32>) -> tensor<?xf32>
  %abs = linalg.abs ins(%all : tensor<?xf32>) outs(%all : tensor<?xf32>) -> tensor<?xf32>
  return %abs : tensor<?xf32>
}

// SIZE:       #[[DOUBLE:.+]] = affine_map<()[s0] -> (s0 * 2)>
// SIZE-LABEL: func.func @sized
// SIZE-SAME:    (%[[X:.+]]: tensor<?xf32>)
// SIZE:         %[[N:.+]] = tensor.dim %[[X]]
// SIZE-NEXT:    %[[SIZE:.+]] = affine.apply #[[DOUBLE]]()[%[[N]]]
// SIZE-NEXT:    return %[[SIZE]]
func.func @sized(%x: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %twice = "grid.twice"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %size = tensor.dim %twice, %c0 : tensor<?xf32>
  return %size : index
}

// INLINE-LABEL: func.func @inlined
// INLINE-NEXT:    %[[LANE:.+]] = "grid.lane"
// INLINE-NEXT:    %[[FRAME:.+]] = "grid.launch"() <{kernel = @frame}>
// INLINE-NEXT:    return %[[LANE]], %[[FRAME]]
// INLINE-NOT:   @lane
// WHY: declined inline_call on grid.launch: the callee asks for its own frame
func.func @inlined() -> (index, index) {
  %lane = "grid.launch"() <{kernel = @lane}> : () -> index
  %frame = "grid.launch"() <{kernel = @frame}> : () -> index
  return %lane, %frame : index, index
}

func.func private @lane() -> index {
  %lane = "grid.lane"() : () -> index
  return %lane : index
}

func.func private @frame() -> index {
  %frame = "grid.frame"() : () -> index
  return %frame : index
}
