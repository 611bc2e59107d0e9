"""Choosing what a Weka command line asks for."""

from collections.abc import Iterator, Sequence

from pukeko.cli.weka.filtering import run_filter
from pukeko.cli.weka.flags import Flags, read_as_weka
from pukeko.cli.weka.learning import run_learner
from pukeko.cli.weka.selecting import names_an_evaluator, run_evaluator
from pukeko.core.compat.text import aligned
from pukeko.core.compat.words import split_words
from pukeko.core.errors import OptionError
from pukeko.core.model.scheme import to_weka
from pukeko.experiment.decomposition import bias_variance
from pukeko.schemes.manual import entry
from pukeko.schemes.parser import from_words, names_a_filter


def run_weka(command: str | Sequence[str]) -> str:
    """Run what follows `java` on Weka's command line, and return what it prints.

    Examples
    --------
    >>> print(run_weka("weka.classifiers.trees.J48 -t sample:iris -o -v").splitlines()[6])
    Correctly Classified Instances         144               96      %
    """
    return "".join(output_of(split_words(command) if isinstance(command, str) else list(command)))


def output_of(words: list[str]) -> Iterator[str]:
    if words[:1] == ["weka.Run"]:
        words = words[1:]
    if not words or words[0].startswith("-"):
        raise OptionError(
            "Start with Weka's class, as in weka.classifiers.trees.J48 -t data.arff. "
            "Leave out Java's own options, such as -cp."
        )
    name, *flags = words
    if name.endswith("BVDecompose"):
        return _decompose(flags)
    if Flags(flags, [], ["-h", "-help", "-info"]):
        return _help(name)
    if names_an_evaluator(name):
        return run_evaluator(name, flags)
    return run_filter(name, flags) if names_a_filter(words) else run_learner(name, flags)


def _help(name: str) -> Iterator[str]:
    found = entry(name)
    yield f"{found.idea}\n\n"
    for option in found.options:
        if option.flag.startswith("-"):
            yield f"{option.flag}\n\t{option.meaning} (default {option.default})\n"


def _decompose(words: list[str]) -> Iterator[str]:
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
