"""The machinery of learners that make one rule after another, each on the rows that are left."""
