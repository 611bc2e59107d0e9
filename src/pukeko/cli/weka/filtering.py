"""A filter on its own: from one file to another, and perhaps a second pair after it."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from scipy import sparse

from pukeko.cli.weka.converting import printed_or_saved
from pukeko.cli.weka.flags import Flags, read_as_weka, tasks_in_weka
from pukeko.core.data.encoding import encode_weights
from pukeko.core.filter import Filter
from pukeko.core.table import NO_TARGET, Table
from pukeko.evaluation.methods import encode_test
from pukeko.io.arff.writer import arff_lines
from pukeko.io.atomic import require_separate
from pukeko.io.formats import is_named_as_sheet, write_file
from pukeko.io.request import Training
from pukeko.io.tables import contents_of
from pukeko.schemes.parser import from_words
from pukeko.schemes.registry import named

GENERAL_FLAGS = {
    "-i FILE": "The input.",
    "-o FILE": "The output; by default it is printed.",
    "-c COLUMN": "The class: its number from 1, first or last. By default there is none.",
    "-unset-class-temporarily": "Treat the class as any other column.",
    "-b": "Pass a second batch through the fitted filter.",
    "-r FILE": "The second batch's input.",
    "-s FILE": "Its output.",
    "-decimal COUNT": "The most decimals that are written; 6 by default.",
}


def run_filter(name: str, words: list[str]) -> Iterator[str]:
    unset = "-unset-class-temporarily"
    flags = Flags.listed(words, GENERAL_FLAGS)
    if flags.keys() & {"-b", "-r", "-s"}:
        flags.require("-b", "the sign for a second batch")
        flags.require("-r", "the second batch's input")
    require_separate(map(flags.get, ["-o", "-s"]), map(flags.get, ["-i", "-r"]))
    decimals = flags.decimals("-decimal", 6)
    first = read_as_weka(flags.require("-i", "the input file"))
    ignores_class = any(issubclass(kind, Filter) and kind._ignores_class for kind in named(name))
    has_class = "-c" in flags and unset not in flags and not ignores_class
    data = first.split(flags.target_in(first)) if has_class else None
    step: Filter = from_words([name, *flags.rest], tasks_in_weka(data), "filter")
    if step._supervised:
        flags.require("-c", f"the class that {step._name} needs")
    X, y = (data.X, data.y) if data else (first.select(first.names), None)
    batches = [(step._train_on(X, y, first.weights), flags.get("-o"))]
    if "-b" in flags:
        batches.append((step._second_batch(_read_second(step, flags["-r"])), flags.get("-s")))

    relation = f"{first.name}-{step._weka_name}{''.join(''.join(flags.rest).split())}"
    for table, output in batches:
        if first.matrix is not None and not step._writes_dense_rows:
            table = table.with_predictors(sparse.csr_array(table.matrix))
        patterns = {**first.date_patterns, **step._date_patterns()}
        contents = replace(contents_of(table, relation), date_patterns=patterns)
        if output and is_named_as_sheet(Path(output)):
            write_file(contents, Path(output))
        else:
            yield from printed_or_saved(arff_lines(contents, decimals, has_gap=True), output)


def _read_second(step: Filter, path: str) -> Table:
    schema, target = step._schema, step._target
    columns = schema.columns if target is NO_TARGET else (*schema.columns, target)
    contents = read_as_weka(path, Training({own.name: own for own in columns}, schema.conventions))
    if target is NO_TARGET:
        table = step._encode(contents.select(contents.names))
        return table.with_weights(encode_weights(contents.weights, len(table)))
    data = contents.split(target.name)
    return encode_test(step, schema, target, data.X, data.y, data.weights)
