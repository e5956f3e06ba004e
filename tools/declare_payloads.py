"""Prints the TypeScript declarations of all that Python and the browser send each other, for `make lint`."""

import json
from collections.abc import Sequence
from dataclasses import is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from typing_extensions import get_type_hints, is_typeddict

from explorer.lessons.schema import LessonMessage, LessonPayload
from explorer.present.charts import ChartPayload
from explorer.present.cutoff.schema import BarMessage, CutoffMessage, CutoffPayload
from explorer.present.cutoff.views_schema import ViewsMessage
from explorer.present.cutoff.wobble_schema import WobbleMessage
from explorer.present.fit.schema import FitMessage, FitPayload
from explorer.present.model.shrinkage.schema import ShrinkageMessage, ShrinkagePayload
from explorer.present.overview.schema import OverviewMessage, OverviewPayload
from explorer.ui.address import Greeting, TabData
from explorer.ui.component import Delivery, Envelope
from explorer.ui.share import LinkPayload

PAYLOADS = (
    TabData,
    Delivery,
    ChartPayload,
    CutoffPayload,
    FitPayload,
    LessonPayload,
    ShrinkagePayload,
    OverviewPayload,
    LinkPayload,
)
MESSAGES = (
    Greeting,
    Envelope,
    BarMessage,
    ViewsMessage,
    WobbleMessage,
    CutoffMessage,
    FitMessage,
    LessonMessage,
    ShrinkageMessage,
    OverviewMessage,
)
_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null", Any: "any"}


def typescript(kind: Any, named: list[type]) -> str:
    """The type as it arrives through JSON. Each class that it names is added to `named`."""
    origin, arguments = get_origin(kind), get_args(kind)
    if kind in _PLAIN:
        return _PLAIN[kind]
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    if is_typeddict(kind) or is_dataclass(kind):
        if kind not in named:
            named.append(kind)
        return kind.__name__
    if hasattr(kind, "_fields"):
        origin, arguments = tuple, tuple(get_type_hints(kind).values())
    parts = [typescript(one, named) for one in arguments if one is not ...]
    if origin in (Union, UnionType):
        return " | ".join(parts)
    if origin in (list, Sequence) or ... in arguments:
        return f"Array<{parts[0]}>"
    if origin is tuple:
        return f"[{', '.join(parts)}]"
    if origin is dict:
        return f"Record<{', '.join(parts)}>"
    raise TypeError(f"{kind} has no form in JSON.")


def main() -> None:
    named: list[type] = [*PAYLOADS, *MESSAGES]
    print("declare namespace Py {")
    for kind in named:  # which grows as it is read
        print(f"  type {kind.__name__} = {{")
        for key, hint in get_type_hints(kind).items():
            optional = "?" * (key in getattr(kind, "__optional_keys__", ()))
            print(f'    "{key}"{optional}: {typescript(hint, named)};')
        print("  };")
    print("}")


if __name__ == "__main__":
    main()
