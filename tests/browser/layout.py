"""The screens that every page must suit, a finder of text that cannot be read on them, and a finger."""

from pathlib import Path

SCREENS = {
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
    "laptop": {"viewport": {"width": 1366, "height": 650}},
    "projector": {"viewport": {"width": 1920, "height": 1080}},
}
_FINDER = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def text_faults(page, within="body"):
    """A line for each text, in HTML or a chart's SVG, that is cut, ellipsised or on top of another."""
    return page.locator(within).evaluate(_FINDER)


def touch_drag(page, start, end, steps=8, midway=lambda: None):
    """Drag a real finger, which scrolls the page unless the page forbids it. `midway` runs before it lifts."""
    session = page.context.new_cdp_session(page)
    for step in range(steps + 1):
        x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
        touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", touch)
    midway()
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()
