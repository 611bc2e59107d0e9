"""Testing a learner on rows that it has not seen, and the figures that come of it."""
