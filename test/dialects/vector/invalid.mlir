// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @broadcast(%v: vector<3xf32>) {
  // expected-error @+1 {{dimension mismatch (3 vs. 4)}}
  %r = vector.broadcast %v : vector<3xf32> to vector<2x4xf32>
  return
}

// -----

func.func @extract(%v: vector<4xf32>) {
  // expected-error @+1 {{expected position attribute #1 to be a non-negative integer}}
  %r = vector.extract %v[4] : f32 from vector<4xf32>
  return
}

// -----

func.func @insert(%v: vector<2x4xf32>, %x: f32) {
  // expected-error @+1 {{expected position attribute rank to match the dest vector rank}}
  %r = vector.insert %x, %v[1] : f32 into vector<2x4xf32>
  return
}

// -----

func.func @shape_cast(%v: vector<[4]xf32>) {
  // expected-error @+1 {{has different number of scalable dims}}
  %r = vector.shape_cast %v : vector<[4]xf32> to vector<4xf32>
  return
}

// -----

func.func @bitcast(%v: vector<3xf32>) {
  // expected-error @+1 {{bitwidth of the minor 1-D vectors must be equal}}
  %r = vector.bitcast %v : vector<3xf32> to vector<1xi64>
  return
}

// -----

func.func @transpose(%v: vector<2x2xf32>) {
  // expected-error @+1 {{duplicate position index: 1}}
  %r = vector.transpose %v, [1, 1] : vector<2x2xf32> to vector<2x2xf32>
  return
}

// -----

func.func @shuffle(%v: vector<2xf32>) {
  // expected-error @+1 {{mask index #2 out of range}}
  %r = vector.shuffle %v, %v [0, 4] : vector<2xf32>, vector<2xf32>
  return
}

// -----

func.func @extract_strided_slice(%v: vector<4xf32>) {
  // expected-error @+1 {{expected sum(offsets, sizes) dimension 0 to be confined to [1, 5)}}
  %r = vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @constant_mask() {
  // expected-error @+1 {{only supports 'none set' or 'all set' scalable dimensions}}
  %r = vector.constant_mask [2] : vector<[4]xi1>
  return
}

// -----

func.func @create_mask(%n: index) {
  // expected-error @+1 {{must specify an operand for each result vector dimension}}
  %r = vector.create_mask %n : vector<2x2xi1>
  return
}

// -----

func.func @reduction(%v: vector<4xf32>) {
  // expected-error @+1 {{unsupported reduction type}}
  %r = vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----

func.func @multi_reduction(%v: vector<2x4xf32>, %x: f32) {
  // expected-error @+1 {{destination type 'f32' is incompatible with source type}}
  %r = vector.multi_reduction <add>, %v, %x [0] : vector<2x4xf32> to f32
  return
}

// -----

func.func @outerproduct(%a: vector<[4]xf32>, %b: vector<4xf32>) {
  // expected-error @+1 {{expected either both or only #2 operand dim to be scalable}}
  %r = vector.outerproduct %a, %b : vector<[4]xf32>, vector<4xf32>
  return
}

// -----

func.func @contract(%a: vector<4xf32>, %b: vector<2xf32>, %x: f32) {
  // expected-error @+1 {{invalid contracting dimension map}}
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %x : vector<4xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @load(%m: memref<8xf32, strided<[2]>>, %i: index) {
  // expected-error @+1 {{most minor memref dim must have unit stride}}
  %r = vector.load %m[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----

func.func @transfer_read(%m: memref<8xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{expected a custom permutation_map}}
  %r = vector.transfer_read %m[%i], %x : memref<8xf32>, vector<2x4xf32>
  return
}

// -----

func.func @transfer_write(%t: tensor<8xf32>, %i: index, %v: vector<4xf32>) {
  // expected-error @+1 {{should not have broadcast dimensions}}
  %r = vector.transfer_write %v, %t[%i] {permutation_map = affine_map<(d0) -> (0)>} : vector<4xf32>, tensor<8xf32>
  return
}

// -----

func.func @mask(%v: vector<4xf32>, %on: vector<2xi1>) {
  // expected-error @+1 {{expects a 'vector<4xi1>' mask for the maskable operation}}
  %r = vector.mask %on { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<2xi1> -> f32
  return
}

// -----

func.func @mask(%v: vector<4xf32>, %on: vector<4xi1>) {
  // expected-error @+1 {{expects a MaskableOpInterface within the mask region}}
  %r = vector.mask %on { arith.negf %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @type_cast(%m: memref<8xf32>) {
  // expected-error @+1 {{expects concatenated result and operand shapes to be equal}}
  %r = vector.type_cast %m : memref<8xf32> to memref<2xvector<4xf32>>
  return
}

// -----

func.func @gather_from_unranked(%m: memref<*xf32>, %i: vector<2xi32>, %on: vector<2xi1>, %v: vector<2xf32>) {
  // expected-error @+1 {{operand #0 must be Tensor or MemRef of any type values}}
  %r = "vector.gather"(%m, %i, %on, %v) : (memref<*xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32>) -> vector<2xf32>
  return
}
