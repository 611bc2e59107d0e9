"""For a regressor that learns the standardised target, as the one column of a matrix."""

from pukeko.core.arrays import Floats
from pukeko.core.data.scaling import Scaling, target_scaling
from pukeko.core.model.component import Component
from pukeko.core.stored import stored
from pukeko.core.table import Table


class ScaledTarget(Component):
    """It comes first among the bases."""

    _scaling: Scaling = stored("1")

    def _targets(self, table: Table) -> Floats:
        self._scaling = target_scaling(table)
        return self._scaling.apply(table.y[:, None])

    def _answers(self, outputs: Floats) -> Floats:
        return self._scaling.undo(outputs[:, 0])
