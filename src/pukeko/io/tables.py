"""From an encoded Table back to the columns of a file."""

import pandas as pd
from scipy import sparse

from pukeko.core.data.cells import decode_cells
from pukeko.core.data.encoding import decode, decode_column
from pukeko.core.table import NO_TARGET, Table
from pukeko.io.contents import Contents


def contents_of(table: Table, name: str) -> Contents:
    """The target goes back to where it stood."""
    schema, matrix = table.schema, table.matrix if table.is_sparse else None
    names, place = list(schema.names), schema.target_place
    if matrix is None:
        frame = decode(table)
    else:
        labelled = ((j, c) for j, c in enumerate(schema.columns) if c.kind != "numeric")
        cells = {c.name: decode_column(table, j) for j, c in labelled}
        frame = pd.DataFrame(cells, index=pd.RangeIndex(len(table)))
        matrix = matrix @ sparse.diags_array([0.0 if name in cells else 1.0 for name in names])
    if (target := table.target) is not NO_TARGET:
        frame.insert(0 if table.is_sparse else place, target.name, decode_cells(table.y, target))
        names.insert(place, target.name)
        if matrix is not None:
            gap = sparse.csr_array((len(table), 1))
            matrix = sparse.hstack([matrix[:, :place], gap, matrix[:, place:]], "csr")
    return Contents(name, names, frame, table.weights, matrix)
