"""`python -m benchmarks [NAME ...]` prints every figure beside its target, as a Markdown table."""

import sys
from importlib import import_module

NAMES = (
    "fitting",
    "reading",
    "fit_page",
    "cutoff",
    "resampling",
    "rivals",
    "lessons",
    "model_page",
    "shrinkage",
    "overview",
    "many_levels",
    "exports",
    "whole_app",
    "classroom",
)

print("| What | Measured | Target | Met |\n|---|---|---|---|")
for name in sys.argv[1:] or NAMES:
    for what, measured, target, met in import_module(f"benchmarks.{name}").run():
        print(f"| {what} | {measured} | {target} | {'yes' if met else '**no**'} |", flush=True)
