"""The machinery of HoeffdingTree."""
