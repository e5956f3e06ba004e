import subprocess
import sys

FIT_AND_PREDICT = """
import sys
import pandas as pd
from explorer import fit, overview

frame = pd.DataFrame({"dose": range(12), "site": list("ab" * 6), "cured": [0, 0, 1, 0, 0, 1, 1, 0, 1, 1, 0, 1]})
model = fit(frame, "cured", ["dose", "site"])
assert model.predict(pd.DataFrame({"Dose": ["2.5"], "site": ["A"]})) is not None
assert len(overview(frame, "cured")) == 2
readers = ("explorer.data.reading", "chardet", "clevercsv", "python_calamine", "pyreadstat")
print([name for name in sys.modules if name.startswith(readers)])
"""


def test_fitting_and_predicting_load_no_file_reader():
    assert subprocess.check_output([sys.executable, "-c", FIT_AND_PREDICT], text=True).strip() == "[]"
