"""One run of the app: the sidebar, then the chosen page."""

from functools import partial
from importlib import import_module
from pathlib import Path

import streamlit as st

from explorer import web
from explorer.errors import InputError
from explorer.ui import state
from explorer.ui.address import arrive, is_waiting, write_address
from explorer.ui.component import script_component
from explorer.ui.export_menu import show_export_menu
from explorer.ui.full import is_admitted
from explorer.ui.page_links import show_page_links
from explorer.ui.question_boxes import show_first_question, show_ways_on
from explorer.ui.share import show_lesson_link
from explorer.ui.sidebar import show_lesson_note, show_sidebar
from explorer.ui.tab import Host
from explorer.ui.toolbar import show_toolbar
from explorer.ui.uploads import show_drop_area, show_notice
from explorer.ui.widgets import plain

_HERE = Path(__file__).parent
_SHARED = web.FOLDER / "shared"
_SHEETS = (_SHARED / "scale.css", *sorted(_HERE.glob("*.css")), _SHARED / "results.css")
_STYLE = f"<style>{''.join(sheet.read_text(encoding='utf-8') for sheet in _SHEETS)}</style>"
# Each is a module of `views` with a `show()`.
_PAGES = ("Fit", "Cutoff", "Model", "Data", "Learn")


def main(host: Host) -> None:
    st.set_page_config("Logit Explorer", str(_HERE / "icon.svg"), "wide")
    st.html(_STYLE)
    pages = [st.Page(partial(_page, name.lower()), title=name, url_path=name.lower()) for name in _PAGES]
    page = st.navigation(pages, position="hidden")  # first, so that a visitor who must wait keeps their page
    if not is_admitted(host):
        return
    arrive(host)
    show_page_links(pages, page)
    with st.sidebar:
        if _on_lesson_example(page.title):
            show_lesson_note()
        elif not is_waiting():
            show_sidebar()
    st.session_state.in_sidebar = _shown_in_sidebar()
    script_component("copying")(key="copying")
    page.run()


def _on_lesson_example(page: str) -> bool:
    """Whether the page shows other data than the visitor's, which nothing around it should then describe."""
    return page.lower() == "learn" and not import_module("explorer.ui.views.learn").wants_own_data()


def _shown_in_sidebar() -> object:
    scene = state.scene()
    chosen = scene.slot, scene.example, scene.recipe, scene.spec, scene.lesson
    return chosen, state.workspace().upload, state.workspace().course.own, state.tab().notice


@st.fragment
def _page(name: str) -> None:
    """A control on a page reruns that page alone, unless it has changed the data or the model."""
    if st.session_state.in_sidebar != _shown_in_sidebar():
        st.rerun()
    state.follow_rule()
    write_address()
    if is_waiting():
        return
    show_toolbar()
    if _on_lesson_example(name):
        show_lesson_link()
    else:
        show_export_menu()
    with st.container(key="suspects"):  # always there, so that the page beneath keeps its place
        show_notice()
        if name != "data" and not _on_lesson_example(name):
            show_first_question()
    try:
        import_module(f"explorer.ui.views.{name}").show()
    except state.NoFile:
        show_drop_area()
    except state.NotReady as error:
        st.info(plain(error))
    except InputError as error:
        st.error(plain(error))
        show_ways_on()
