"""Behind the base classes: declarations, scheme strings and foreign estimators."""
