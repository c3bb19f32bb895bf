import errno
import os
import stat

import pytest

from werdict._support.files import write_whole

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def test_writes_utf8_and_makes_folders(tmp_path):
    path = tmp_path / "new" / "out.txt"
    write_whole(path, ["é".encode(), "\n\ud800"], overwrite=False)
    assert path.read_bytes() == "é\n".encode() + b"\\ud800"


def test_an_existing_file_needs_overwrite(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    with pytest.raises(FileExistsError):
        write_whole(path, ["new"], overwrite=False)
    assert path.read_text() == "old"
    write_whole(path, ["new"], overwrite=True)
    assert path.read_text() == "new"


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(ValueError, match="folder"):
        write_whole(tmp_path, [""], overwrite=True)


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "full"), KeyboardInterrupt()])
def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, failure):
    def fail(_):
        raise failure

    path = tmp_path / "out.txt"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(failure)):
        write_whole(path, ["new"], overwrite=True)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out.txt", "old")]


@posix
def test_a_link_and_a_private_mode_are_kept(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    write_whole(link, ["new"], overwrite=True)
    assert link.is_symlink()
    assert (target.read_text(), stat.S_IMODE(target.stat().st_mode)) == ("new", 0o600)


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_whole(pipe, ["text"], overwrite=True)
    assert os.read(reader, 10) == b"text"
    assert pipe.is_fifo()
    os.close(reader)
