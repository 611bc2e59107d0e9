"""From an ARFF file to its columns."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from pukeko.io.arff.attributes import Numeric
from pukeko.io.arff.blocks import Block, BlockReader
from pukeko.io.arff.header import Header, read_header
from pukeko.io.contents import Contents
from pukeko.io.files import reading


def read_arff(path: Path, encoding: str) -> Contents:
    with reading(path, encoding) as file:
        header = read_header(file, path)
        block = _join(list(BlockReader(file, header, path)))
    return _decode(block, header)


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
    names = [attribute.name for attribute in header.attributes]
    return Contents(header.relation, names, frame, block.weights, matrix)
