"""jiwer 4.0.0's API, under jiwer's module names."""

from werdict._support.lazy_names import lazy_names
from werdict.jiwer import measures, transformations, transforms
from werdict.jiwer.measures import *  # noqa: F403
from werdict.jiwer.transformations import *  # noqa: F403
from werdict.jiwer.transforms import *  # noqa: F403

name = "jiwer"

_NAMES = {
    "measures": measures.__all__,
    "transformations": transformations.__all__,
    "transforms": transforms.__all__,
    # These two load on first use, since `dataclasses` takes as long to import as all the rest.
    "alignment": ["collect_error_counts", "visualize_alignment", "visualize_error_counts"],
    "process": [
        "AlignmentChunk",
        "CharacterOutput",
        "WordOutput",
        "process_characters",
        "process_words",
    ],
}

__all__ = sorted(each for names in _NAMES.values() for each in names)
__getattr__, __dir__ = lazy_names(__name__, _NAMES)
