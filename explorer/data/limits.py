"""The largest file, table and model that this process takes on. A server that is shared lowers them."""

from dataclasses import dataclass

MB = 2**20


@dataclass(frozen=True)
class Limits:
    """`term_cells` is a model's rows times its terms. A refusal calls each limit by this `name`."""

    file_bytes: int = 500 * MB
    unpacked_bytes: int = 500 * MB
    rows: int = 5_000_000
    columns: int = 5_000
    cells: int = 100_000_000
    terms: int = 500
    term_cells: int = 100_000_000
    name: str = "the limit"


_in_force = Limits()


def in_force() -> Limits:
    return _in_force


def impose(limits: Limits) -> None:
    global _in_force
    _in_force = limits
