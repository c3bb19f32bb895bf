"""From files or texts to results and verdicts: the whole job of the command."""

from werdict.evaluation.result import Evaluation, evaluate

__all__ = ["Evaluation", "evaluate"]
