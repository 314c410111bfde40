import pytest

from rulewright.studio.folder import Folder


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "work").mkdir()
    return Folder(tmp_path / "work", tmp_path / "home")
