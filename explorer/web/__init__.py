"""The JavaScript and CSS of the pictures: plain modules with no build step.

Each folder but `shared` is one picture, with `main.js` exporting `mount(element, payload, send)` and a
`style.css`. `mount` returns `{update(payload, settled), destroy()}`. `send` is absent where no Python
is listening, and `settled` is false while a newer message is still unanswered. The types under `Py`
are those of the `schema` modules in `present` and `lessons`.
"""

from importlib.resources import files
from pathlib import Path

FOLDER = Path(__file__).parent
PLOTLY = Path(str(files("plotly") / "package_data" / "plotly.min.js"))
