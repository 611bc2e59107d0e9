"""Weka's BVDecompose."""

from collections.abc import Iterator

from pukeko.cli.weka.flags import Flags, read_as_weka
from pukeko.core.compat.text import aligned
from pukeko.core.errors import OptionError
from pukeko.core.model.scheme import to_weka
from pukeko.experiment.decomposition import bias_variance
from pukeko.schemes.parser import from_words


def decompose(words: list[str]) -> Iterator[str]:
    """-t FILE -W LEARNER [-c CLASS] [-T POOL] [-x ITERATIONS] [-s SEED] [-- its flags]: split the
    learner's error into bias and variance.
    """
    flags = Flags(words, ["-t", "-c", "-W", "-T", "-x", "-s"], ["-D"])
    if flags.rest[:1] not in ([], ["--"]):
        raise OptionError(f"BVDecompose has no flag {flags.rest[0]}. Put the learner's after --.")
    model = from_words([flags.require("-W", "the learner"), *flags.rest[1:]], ["classification"])
    contents = read_as_weka(flags.require("-t", "the data"))
    data = contents.split(flags.target_in(contents))
    pool, iterations, seed = flags.number("-T", 100), flags.number("-x", 50), flags.number("-s", 1)
    found = bias_variance(
        model, data.X, data.y, data.weights, pool=pool, iterations=iterations, seed=seed
    )
    error, bias, variance = (aligned(figure, 6, 4) for figure in found.figures.iloc[0])
    lines = {
        "Classifier": to_weka(model),
        "Data File": flags["-t"],
        "Class Index": flags.get("-c", "last"),
        "Training Pool": pool,
        "Iterations": iterations,
        "Seed": seed,
        "Error": error,
        "Sigma^2": aligned(0, 6, 4),
        "Bias^2": bias,
        "Variance": variance,
    }
    yield "\nBias-Variance Decomposition\n\n"
    yield from (f"{name:<13}: {value}\n" for name, value in lines.items())
    yield "\n"
