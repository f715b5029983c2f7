"""Which definitions are sure to have run before which uses.

Valid IR is defined by dominance, so the algorithm itself lies beside the verifier.
"""

from ..ir.dominance import Dominance, DominatorTree, is_graph, post_order

__all__ = ["Dominance", "DominatorTree", "is_graph", "post_order"]
