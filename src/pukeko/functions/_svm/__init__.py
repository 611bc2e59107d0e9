"""Support vector machines for classes and for numbers, on one solver."""
