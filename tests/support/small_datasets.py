"""Datasets of a few pairs, from werdict or from bewer."""

import werdict


def dataset_of(*pairs, terms=None, library=werdict, **options):
    dataset = library.Dataset(**options)
    for ref, hyp in pairs:
        dataset.add(ref, hyp)
    if terms is not None:
        dataset.add_vocabulary(library.Vocabulary("v").add_terms(terms))
    return dataset


def value_of(metric, ref, hyp, terms=None, language=None, **arguments):
    dataset = dataset_of((ref, hyp), terms=terms, language=language)
    if terms is not None:
        arguments["vocab"] = "v"
    return dataset.metrics.get(metric)(**arguments).value
