"""A short run of the simulation in benchmarks/checks.py."""

from dataclasses import replace

import pandas as pd

from benchmarks.checks import KINDS, detections, false_alarms


def rates(measure, rows, tables):
    """A line for each kind of table."""
    kinds = enumerate(KINDS.values())
    return pd.DataFrame([measure(replace(kind, rows=rows), tables, seed) for seed, kind in kinds])


def test_each_check_alarms_on_few_sound_models():
    assert (rates(false_alarms, 200, 25).mean() <= 0.1).all()


def test_each_check_finds_its_fault():
    assert (rates(detections, 1_000, 3).mean() >= 0.8).all()
