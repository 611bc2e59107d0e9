"""From an ARFF file to its columns."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from pukeko.core.errors import OptionError
from pukeko.io.arff.attributes import Date, Numeric, String
from pukeko.io.arff.blocks import Block, BlockReader
from pukeko.io.arff.header import Header, read_header
from pukeko.io.contents import Contents
from pukeko.io.files import reading
from pukeko.io.request import Chunks, Request


def read_arff(path: Path, request: Request) -> Chunks:
    if request.options.blank is not None:
        raise OptionError(f"{path} declares its classes, so add one there in place of --blank.")
    return partial(_chunks, path, request.options.encoding, request.whole)


def _chunks(path: Path, encoding: str, whole: bool) -> Iterator[Contents]:
    with reading(path, encoding) as file:
        header = read_header(file, path)
        blocks = BlockReader(file, header, path)
        for block in [_join(list(blocks))] if whole else blocks:
            yield _decode(block, header)
            for attribute in header.attributes:
                if isinstance(attribute, String):
                    attribute.forget()


def _join(blocks: list[Block]) -> Block:
    parts = [block.values for block in blocks]
    weights = np.concatenate([block.weights for block in blocks])
    if any(map(sparse.issparse, parts)):
        return Block(sparse.vstack(list(map(sparse.csr_matrix, parts)), format="csr"), weights)
    return Block(np.concatenate(parts), weights)


def _decode(block: Block, header: Header) -> Contents:
    if sparse.issparse(block.values):
        matrix, by_column = block.values, block.values.tocsc()
        columns = {
            attribute.name: attribute.column(by_column[:, place].toarray().ravel())
            for place, attribute in enumerate(header.attributes)
            if not isinstance(attribute, Numeric)
        }
    else:
        matrix = None
        columns = {
            attribute.name: attribute.column(values)
            for attribute, values in zip(header.attributes, block.values.T)
        }
    frame = pd.DataFrame(columns, index=pd.RangeIndex(len(block.weights)))
    if strings := [own.name for own in header.attributes if isinstance(own, String)]:
        frame.attrs["declared_strings"] = strings
    names = [attribute.name for attribute in header.attributes]
    patterns = {own.name: own.pattern.text for own in header.attributes if isinstance(own, Date)}
    return Contents(header.relation, names, frame, block.weights, matrix, date_patterns=patterns)
