import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def plants():
    """An invented table of 40 seedlings."""
    rng = np.random.default_rng(5)
    return pd.DataFrame(
        {
            "days": rng.integers(10, 90, 40),
            "cost": rng.uniform(900, 9000, 40).round(2),
            "nursery": rng.choice(["Córdoba", "Nîmes", "Köln"], 40),
            "flowered": rng.choice(["No", "Yes"], 40),
        }
    )


@pytest.fixture
def holds():
    """Asserts that a table has the names and values of a plain DataFrame."""

    def check(table, expected):
        assert list(table.frame) == list(expected)
        assert table.frame.to_numpy().tolist() == expected.to_numpy().tolist()

    return check
