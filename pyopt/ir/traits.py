"""Yes-or-no facts about a kind of op, as bits: `class AddI(Op, traits=PURE | COMMUTATIVE)`."""

NO_EFFECTS = 1 << 0  # Touches no memory.
SPECULATABLE = 1 << 1  # Has no undefined behaviour, so it may run where it otherwise would not.
PURE = NO_EFFECTS | SPECULATABLE
RECURSIVE_EFFECTS = 1 << 2  # Has the effects of the ops inside it, beside its own.
RECURSIVELY_SPECULATABLE = 1 << 3  # Is speculatable if the ops inside it are.

CONSTANT = 1 << 4  # Its `constant` is the value of its one result.
COMMUTATIVE = 1 << 5  # Folding moves constant operands last.
IDEMPOTENT = 1 << 6  # f(f(x)) = f(x), or f(x, x) = x.
INVOLUTION = 1 << 7  # f(f(x)) = x.
CAST = 1 << 8  # Folds away when its results have its operands' types.
ELEMENTWISE = 1 << 9  # Applies to scalars, and to each element of vectors and tensors.

SAME_TYPES = 1 << 10  # Operands and results have one type.
SAME_OPERAND_TYPES = 1 << 11
SAME_SHAPES = 1 << 12  # Operands and results have one shape.
SAME_ELEMENT_TYPES = 1 << 13
EQUAL_VARIADICS = 1 << 14  # Its operand groups are equally long, so it stores no segment sizes.

TERMINATOR = 1 << 15
RETURN_LIKE = 1 << 16  # Passes its operands to whatever follows the region.
NO_TERMINATOR = 1 << 17  # Its blocks need none.
SINGLE_BLOCK = 1 << 18  # Each of its regions has at most one block.
GRAPH_REGIONS = 1 << 19  # In its regions, a use may precede the definition.
ISOLATED = 1 << 20  # Its regions use no value from outside.

SYMBOL = 1 << 21
SYMBOL_TABLE = 1 << 22
AFFINE_SCOPE = 1 << 23  # Values at the top of its regions are affine symbols.
ALLOCATION_SCOPE = 1 << 24  # Stack allocations inside it end with it.
UNREGISTERED = 1 << 25  # Of an unknown dialect: it may have any other trait.
READS_PARENT = 1 << 26  # Its results depend on which op holds it, as a loop's counter does.
UNREACHABLE = 1 << 27  # To reach it is undefined behaviour.
WRAPPER = 1 << 28  # Changes what the one op inside it means, so no other may stand in for that.
