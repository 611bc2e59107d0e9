"""The numerical methods behind the function learners."""
