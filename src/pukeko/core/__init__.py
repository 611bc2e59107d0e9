"""What every learner stands on: the Table, the estimator bases, options, randomness and threads."""
