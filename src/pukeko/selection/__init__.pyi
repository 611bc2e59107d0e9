from .best_first import BestFirst as BestFirst
from .cfs import CfsSubsetEval as CfsSubsetEval
from .greedy import GreedyStepwise as GreedyStepwise
from .information import GainRatioAttributeEval as GainRatioAttributeEval
from .information import InfoGainAttributeEval as InfoGainAttributeEval
from .ranker import Ranker as Ranker
from .selector import AttributeSelection as AttributeSelection
from .wrapper import WrapperSubsetEval as WrapperSubsetEval
