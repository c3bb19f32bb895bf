# Written by tools/write_stubs.py.
from werdict.scoring.agreement import Consensus as Consensus
from werdict.scoring.agreement import consensus as consensus
from werdict.scoring.aligned import AlignedScores as AlignedScores
from werdict.scoring.aligned import CommonError as CommonError
from werdict._support.alternatives import Alternatives as Alternatives
from werdict.scoring.batch import align as align
from werdict.scoring.batch import score as score
from werdict.scoring.best import BestScores as BestScores
from werdict.scoring.best import Chosen as Chosen
from werdict.scoring.best import best_of as best_of
from werdict.scoring.comparison import Comparison as Comparison
from werdict.scoring.comparison import compare as compare
from werdict.scoring.groups import Groups as Groups
from werdict.scoring.measures import PerPair as PerPair
from werdict.scoring.measures import Totals as Totals
from werdict.scoring.unsegmented import UnspacedTextWarning as UnspacedTextWarning
from werdict.scoring.scores import Interval as Interval
from werdict.scoring.scores import Scores as Scores
from werdict.scoring.settings import Settings as Settings

__all__ = ['AlignedScores', 'Alternatives', 'BestScores', 'Chosen', 'CommonError', 'Comparison', 'Consensus', 'Groups', 'Interval', 'PerPair', 'Scores', 'Settings', 'Totals', 'UnspacedTextWarning', 'align', 'best_of', 'compare', 'consensus', 'score']
