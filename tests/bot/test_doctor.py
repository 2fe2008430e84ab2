"""What `recess doctor` says of a database, and `recess restore`."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from adapters.storage import sqlite_file
from tests.bot.test_cli import recess

__all__ = ["recess"]

RELEASED = Path(__file__).parents[1] / "frozen" / "0001.sqlite"


def test_a_mistyped_path_is_reported_and_nothing_is_made_there(recess, tmp_path, monkeypatch):
    monkeypatch.setenv("RECESS_DB", "typo/recess.db")
    code, printed = recess("doctor")
    assert (code, f"There is no database at {tmp_path / 'typo' / 'recess.db'}" in printed) == (0, True)
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "typo").write_text("a file where a folder should be")
    code, printed = recess("doctor")
    assert (code, "none can be made there" in printed) == (1, True)


def test_an_empty_file_is_not_called_sound(recess, tmp_path):
    path = tmp_path / "recess.db"
    path.touch()
    code, printed = recess("doctor")
    assert (code, "is empty" in printed, "recess restore" in printed) == (1, True, True)
    assert path.read_bytes() == b""
    sqlite_file.connect(path).close()
    assert "holds no games or marks" in recess("doctor")[1]


def test_a_damaged_database_is_restored_as_the_doctor_says(recess, tmp_path):
    shutil.copyfile(RELEASED, "monday.db")
    (tmp_path / "recess.db").write_text("My holiday. " * 100)
    assert "`recess restore FILE`" in recess("doctor")[1]
    code, printed = recess("restore", "monday.db")
    assert (code, "recess.db.replaced-1" in printed) == (0, True)
    code, printed = recess("doctor")
    assert (code, "is sound and can be written" in printed) == (0, True)


@pytest.mark.parametrize("command", ["backup", "restore"])
@pytest.mark.parametrize(("scheme", "advice"), [("postgresql", "pg_"), ("mysql", "path of a file")])
def test_a_url_is_never_taken_for_a_path(recess, monkeypatch, command, scheme, advice):
    monkeypatch.setenv("RECESS_DB", f"{scheme}://recess:hunter2@127.0.0.1/recess")
    code, printed = recess(command, "monday.db")
    assert (code, advice in printed, "hunter2" in printed) == (1, True, False)


@pytest.mark.parametrize(
    ("kind", "options", "warned"),
    [("nfs4", "rw", True), ("smbfs", "rw", True), ("NTFS", "rw,remote", True), ("ext4", "rw", False)],
)
def test_a_network_drive_is_warned_of(recess, tmp_path, monkeypatch, kind, options, warned):
    mounts = [
        SimpleNamespace(mountpoint=str(tmp_path), fstype=kind, opts=options),
        SimpleNamespace(mountpoint=tmp_path.anchor, fstype="nfs", opts="rw"),
        SimpleNamespace(mountpoint=str(tmp_path / "recess"), fstype="nfs", opts="rw"),
    ]
    monkeypatch.setattr(psutil, "disk_partitions", lambda **_: mounts)
    code, printed = recess("doctor")
    assert (code, "network drive" in printed) == (warned, warned)


@pytest.mark.linux
def test_an_older_database_that_anybody_may_read_is_pointed_out(recess):
    path = Path(shutil.copyfile(RELEASED, "recess.db"))
    path.chmod(0o644)
    assert "chmod 600" in recess("doctor")[1]
    path.chmod(0o600)
    assert "chmod 600" not in recess("doctor")[1]
