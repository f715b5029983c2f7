"""How each op is lowered to LLVM, in a module for each dialect."""
