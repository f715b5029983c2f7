"""Changes to the IR that passes of several families make. None of them is a pass."""
