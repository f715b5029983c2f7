"""From tensors to buffers, and what follows: placing, freeing and simplifying them."""
