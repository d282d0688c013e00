import pytest

from tests.classroom_kit import School


@pytest.fixture
def school(tmp_path):
    school = School(tmp_path)
    yield school
    school.close()
