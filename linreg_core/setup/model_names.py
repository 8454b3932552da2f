"""The few words that tell one run's model from the others'."""

from linreg_core.base.settings import settings_of
from linreg_core.base.translation import tr
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.formula import product_text
from linreg_core.setup.run import Run

LONGEST = 30  # characters


def model_words(experiment: Experiment, run: Run) -> list[str]:
    """Nothing for what all the runs share."""
    own, models = experiment.for_run(run), [experiment.for_run(each) for each in experiment.runs]
    words = []
    if any(each.own_formula for each in experiment.runs):
        terms = [_terms(each) for each in models]
        if any(each != terms[0] for each in terms):
            common = set.intersection(*map(set, terms))
            degree = tr("degree {degree}", degree=own.written_model.degree)
            words.append(degree if _differ_in_degree(models) else _shortened(_terms(own), common))
    if not own.intercept and any(each.intercept for each in models):
        words.append(tr("no intercept"))
    if any(each.scaling != own.scaling for each in models):
        words.append(tr(settings_of(Experiment)["scaling"].choices[own.scaling]))
    return words


def _differ_in_degree(models: list[Experiment]) -> bool:
    """And in nothing else."""
    formulas = [each.written_model for each in models]
    line = formulas[0].with_degree(1)
    return all(each.products == line.with_degree(each.degree).products for each in formulas)


def _terms(model: Experiment) -> list[str]:
    if model.degree > 1 and len(model.features or ()) > 1:  # only the table knows which of them get powers
        return [tr("degree {degree}", degree=model.degree)]
    return [product_text(product, "typeset") for product in model.written_model.products]


def _shortened(terms: list[str], common: set[str]) -> str:
    if len(whole := " + ".join(terms)) <= LONGEST:
        return whole or tr("no features")
    own = [term for term in terms if term not in common]
    if not own:
        return tr("the common terms")
    text = " + ".join(own)
    if len(text) > LONGEST and len(own) > 2:
        text = f"{own[0]} + ⋯ + {own[-1]}"
    return tr("with {terms}", terms=text) if common else text
