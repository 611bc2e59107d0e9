"""Java's generator, and Weka's sorting, sampling, arithmetic and number format."""
