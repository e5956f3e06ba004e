from dataclasses import replace

import pytest

from explorer import InputError
from explorer.workspace.homework import link_of, with_link
from explorer.workspace.links import to_link
from explorer.workspace.saved import to_saved
from explorer.workspace.uploads import with_file
from explorer.workspace.workspace import File, Workspace, with_course, with_source
from tests.workspace.studies import STUDY, analysed, csv, edited

OFFERED = with_file(Workspace(), None, csv(STUDY))


def test_a_link_on_the_offered_file_brings_its_reading_model_and_lesson():
    teacher = analysed()
    given = with_course(teacher.workspace, 5, own=True, ticks=[(1, 0)])
    opened = with_link(OFFERED.workspace, link_of(given, OFFERED), OFFERED)
    got = opened.workspace
    assert (got.scene, got.upload.file, got.upload.answers) == (
        given.scene,
        given.upload.file,
        given.upload.answers,
    )
    assert (got.course.own, got.course.ticks) == (True, set())
    assert opened.table.frame.equals(teacher.table.frame)


def test_a_class_shares_one_table_while_the_file_is_read_as_offered():
    link = link_of(edited(OFFERED, predictors=("site",)).workspace, OFFERED)
    opened = with_link(with_file(Workspace(), None, csv(STUDY[:50])).workspace, link, OFFERED)
    assert (opened.table, opened.workspace.scene.spec.predictors) == (None, ("site",))
    assert opened.workspace.upload.file is OFFERED.workspace.upload.file


def test_an_offered_analysis_gives_links_too():
    teacher = analysed()
    offered = with_file(
        Workspace(), None, File("set.logit", content=to_saved(teacher.workspace, teacher.table))
    )
    assert (
        with_link(offered.workspace, link_of(offered.workspace, offered), offered).workspace
        == offered.workspace
    )


def test_nothing_of_a_visitors_own_file_goes_into_a_link():
    own = with_file(Workspace(), None, csv(STUDY[:50])).workspace
    assert (link_of(own, OFFERED), link_of(own, None)) == (None, None)
    example = with_source(own, "Example")
    assert link_of(example, OFFERED) == to_link(example.scene)


@pytest.mark.parametrize("other", [None, with_file(Workspace(), None, csv(STUDY.assign(age=STUDY.age + 1)))])
def test_it_never_opens_on_another_file(other):
    with pytest.raises(InputError, match="does not offer"):
        with_link(Workspace(), link_of(OFFERED.workspace, OFFERED), other)


def test_one_that_is_cut_short_or_names_no_column_is_called_damaged():
    link = link_of(OFFERED.workspace, OFFERED)
    scene = OFFERED.workspace.scene
    odd = replace(OFFERED.workspace, scene=replace(scene, spec=replace(scene.spec, predictors=("absent",))))
    for bad in (
        link_of(odd, OFFERED),
        *(link[:end] for end in range(3, len(link), 7)),
        link.rpartition(".")[0],
    ):
        with pytest.raises(InputError, match="damaged"):
            with_link(OFFERED.workspace, bad, OFFERED)
