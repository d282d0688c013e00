import pytest

from tests.ui_kit import type_keys


@pytest.mark.parametrize(
    ("typed", "seated"),
    [("ann", "Ann Lee"), ("0412", "Ann Lee"), ("Lee", "Lee"), ("An", "An"), ("Cy", "Cy"), ("cy roe", "Cy Roe")],
)
def test_a_word_of_one_rostered_name_signs_that_person_in(window, state, typed, seated):
    for person in (("Ann Lee", "0412"), ("Bo Lee", "7"), ("Anna Kim", "8"), ("Cy Roe", "")):
        state.log.add_trainee(*person)
    window.sign_in.hide()
    window.sign_in.show()
    type_keys(window, f"{typed}\n")
    assert state.who.name == seated


def test_news_from_the_class_leaves_the_chosen_name_chosen(window, state):
    state.log.add_trainee("Bo")
    state.log.add_trainee("Cy")
    state.class_news.emit()
    window.sign_in.people.setCurrentRow(1)
    state.log.add_trainee("Al")
    state.class_news.emit()
    type_keys(window, "\n")
    assert state.who.name == "Cy"
