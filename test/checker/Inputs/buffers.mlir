func.func @leak() {
  %m = memref.alloc() : memref<i32>
  return
}

func.func @freed_twice() {
  %m = memref.alloc() : memref<i32>
  memref.dealloc %m : memref<i32>
  memref.dealloc %m : memref<i32>
  return
}

func.func @used_after_free(%x: i32) {
  %m = memref.alloc() : memref<i32>
  memref.dealloc %m : memref<i32>
  memref.store %x, %m[] : memref<i32>
  return
}

memref.global constant @k : memref<i32> = dense<1>
func.func @constant_is_written(%x: i32) {
  %m = memref.get_global @k : memref<i32>
  memref.store %x, %m[] : memref<i32>
  return
}
