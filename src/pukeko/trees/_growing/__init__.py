"""Growing, pruning and walking trees, as kernels over flat arrays."""
