from .discretize import Discretize as Discretize
from .discretize import SupervisedDiscretize as SupervisedDiscretize
from .nominal_to_binary import NominalToBinary as NominalToBinary
from .nominal_to_binary import SupervisedNominalToBinary as SupervisedNominalToBinary
from .polynomial import PolynomialExpansion as PolynomialExpansion
from .replace_missing import ReplaceMissingValues as ReplaceMissingValues
from .scaling import Normalize as Normalize
from .scaling import Standardize as Standardize
