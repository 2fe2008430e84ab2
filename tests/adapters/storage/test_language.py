"""Advice on a database that cannot be opened is left as a message."""

import pytest

from adapters.storage import sqlite_backup, sqlite_file
from adapters.storage.postgres_url import connection_arguments
from adapters.storage.store import CannotOpen
from tests.adapters.wording import english_in
from tests.pseudo import words_in


@pytest.mark.parametrize("content", [None, b"", b"1" * 200], ids=["absent", "empty", "damaged"])
@pytest.mark.parametrize(
    "use",
    [sqlite_file.check, lambda path: sqlite_backup.restore(path, path.with_name("2"))],
    ids=["check", "restore"],
)
def test_advice_on_a_file_keeps_only_its_path_and_sqlites_own_words(tmp_path, content, use):
    path = tmp_path / "1"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(CannotOpen) as caught:
        use(path)
    assert english_in(str(caught.value)) <= words_in(str(path), "file is not a database")


def test_advice_on_a_url_is_a_message():
    with pytest.raises(CannotOpen) as caught:
        connection_arguments("postgresql://127.0.0.1/recess?connect_timeout=x", 1)
    assert english_in(str(caught.value)) == set()
