"""How BayesNet finds its structure: the scores, the searches, and their flags."""
