"""Subtraction-free elimination, and the means to run long computations in slices."""
