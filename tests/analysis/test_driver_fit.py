"""The fit of drivers, against statsmodels and in simulation."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from benchmarks import drivers as simulation
from voc_hooks.analysis.drivers.outcomes import as_number
from voc_hooks.analysis.drivers.regression import FitRows, fit, t_score


def design_of(reviews, person, size=None):
    rows = np.arange(len(person))
    size = np.ones(len(rows)) if size is None else size
    return FitRows(reviews.themes, rows, reviews.product, person, size, reviews.outcome * 1.0)


def columns_of(reviews):
    return np.column_stack([reviews.themes, np.eye(4)[reviews.product]])


@pytest.mark.parametrize("scale", simulation.STEPS)
def test_effects_and_errors_are_those_of_statsmodels(scale):
    random = np.random.default_rng(1)
    reviews = simulation.draw(random, 300, scale)
    size = random.integers(1, 4, 300)
    effects = fit(design_of(reviews, np.arange(300), size * 1.0)).effects
    model = sm.OLS(reviews.outcome.repeat(size), columns_of(reviews).repeat(size, axis=0))
    assert [each.value for each in effects] == pytest.approx(model.fit().params[:5])
    assert [each.usual_error for each in effects] == pytest.approx(model.fit().bse[:5])
    robust = model.fit(cov_type="HC3").bse[:5]
    assert [each.robust_error for each in effects] == pytest.approx(robust)


def test_errors_by_person_are_those_of_statsmodels():
    reviews = simulation.draw(np.random.default_rng(2), 10_000, "1-5")
    effects = fit(design_of(reviews, reviews.person)).effects
    model = sm.OLS(reviews.outcome, columns_of(reviews))
    expected = model.fit(cov_type="cluster", cov_kwds={"groups": reviews.person}).bse[:5]
    assert [each.robust_error for each in effects] == pytest.approx(expected, rel=0.005)


@pytest.mark.parametrize("freedom", [2, 3, 9, 30, 10_000])
def test_the_t_score_is_that_of_scipy(freedom):
    assert t_score(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=0.01)


@pytest.mark.parametrize("scale", simulation.STEPS)
@pytest.mark.parametrize("size", [100, 600])
def test_intervals_cover_and_a_fellow_traveller_gets_no_effect(scale, size):
    result = simulation.simulate(scale, size, 150, simulation.true_effects(scale, 200_000))
    assert result.coverage >= 0.93
    assert abs(result.traveller_effect) < 0.15 * abs(result.traveller_gap)
    assert result.traveller_marked <= 0.08


@pytest.mark.parametrize(
    ("values", "number"),
    [
        (["Yes", "TRUE", "是", "会", "已退货", "推荐", "Yes, definitely", "是，肯定会"], 1),
        (["no", "Not Recommended", "否", "不会", "未解决", "没有", "不推荐"], 0),
        ([9, "9", "9分", "９ - Very likely"], 9),
        ([None, "Not sure", "不确定", "Product 3", "18-24", "North"], None),
    ],
)
def test_an_outcome_is_read_in_either_language(values, number):
    assert [as_number(value) for value in values] == [number] * len(values)
