"""`pukeko weka`."""

from pukeko.cli.console import data_output, working

HELP = """Run what follows `java` on Weka's command line, as in:

    pukeko weka weka.classifiers.functions.SMO -C 2 -t data.arff -x 5

    CLASS is a learner, a filter, an attribute evaluator or BVDecompose.
    `pukeko weka CLASS -h` lists its flags."""


def weka(words: list[str]) -> None:
    from pukeko.cli.weka.command import output_of

    with working(), data_output() as file:
        file.writelines(output_of(words))
