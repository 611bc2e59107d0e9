"""The small language of AddExpression, MathExpression and SubsetByExpression. It is not Python."""
