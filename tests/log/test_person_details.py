import pytest

from casino_trainer.log.person_details import PersonDetails, person_details, set_details
from casino_trainer.log.queries import Filter, answer_lines
from casino_trainer.log.store import LogError


def test_several_people_join_an_intake_and_keep_their_licences(log):
    ann, bo, cy, _ = map(log.add_trainee, ("Ann", "Bo", "Cy", "Di"))
    set_details(log, ann.id, intake="January")
    set_details(log, bo.id, licence="NV-1")
    set_details(log, bo.id, cy.id, intake="JANUARY")
    assert person_details(log) == {
        ann.id: PersonDetails("January"),
        bo.id: PersonDetails("January", "NV-1"),
        cy.id: PersonDetails("January"),
    }


def test_nobody_joins_an_intake_if_one_of_them_is_not_in_the_log(log):
    ann = log.add_trainee("Ann")
    with pytest.raises(LogError, match="not in the log"):
        set_details(log, ann.id, "nobody", intake="January")
    assert person_details(log) == {}


def test_answer_lines_keep_to_an_intake(log, sit):
    ann, bo, cy = map(log.add_trainee, ("Ann", "Bo", "Cy"))
    sitting, _, _ = (sit(log, trainee, 1) for trainee in (ann, bo, cy))
    set_details(log, ann.id, intake="January")
    set_details(log, bo.id, intake="March")
    assert [line.id for line in answer_lines(log, Filter(intake="January"))] == [f"{sitting}-1"]
