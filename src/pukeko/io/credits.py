"""The names of the samples, and who made each. It imports nothing, so it can be read at once."""

_FROM_UCI = "From the UCI Machine Learning Repository, as bundled with scikit-learn."
CREDITS = {
    "iris": "Iris flowers from R. A. Fisher's paper of 1936, as bundled with scikit-learn.",
    "wine": f"Chemical analyses of Italian wines, by M. Forina and others. {_FROM_UCI}",
    "breast_cancer": (
        "Cell nuclei measured in breast biopsies in Wisconsin, by W. H. Wolberg, W. N. Street "
        f"and O. L. Mangasarian (1995). {_FROM_UCI}"
    ),
    "digits": f"Handwritten digits on an 8 by 8 grid, by E. Alpaydin (1998). {_FROM_UCI}",
    "diabetes": (
        "The progress of diabetes over a year, from 'Least Angle Regression' by B. Efron, "
        "T. Hastie, I. Johnstone and R. Tibshirani (2004), as bundled with scikit-learn."
    ),
    "hikes": "Invented for pukeko and model-labelled. It describes no real walks.",
}
