"""Opening what earlier releases stored. No other code above the learners may name one."""
