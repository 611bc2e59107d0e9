"""The machinery of DecisionTable."""
