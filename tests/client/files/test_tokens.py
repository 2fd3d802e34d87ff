import subprocess
import sys

import pytest

from uno_client.files.tokens import TokenFile


def opened(key="key", name="mei", found_as="pc", folder=None):
    file = TokenFile(found_as, name, folder)
    file.token_for(key)
    return file


def filed(token, *where, **more):
    file = opened(*where, **more)
    file.keep(token)
    file.release()


def found(*where, **more):
    file = opened(*where, **more)
    file.release()
    return file.token


def test_a_token_is_filed_under_the_key_and_the_name_in_any_case_or_width():
    filed("one")
    assert found(name=" Ｍｅｉ", found_as="den #k7m2") == "one"
    assert found("another key") is found(name="ravi") is None


def test_a_keeper_that_meets_a_second_key_offers_it_nothing():
    file = opened()
    file.keep("one")
    assert file.token_for("another key") is None
    file.release()


def test_an_old_token_is_offered_to_nobody_until_it_is_adopted():
    filed("old", key=None)
    assert found("key") is None and TokenFile("another pc", "mei").old_tokens("key") == []
    file = TokenFile("pc", "mei")
    assert file.old_tokens("key") == ["old"]
    file.adopt("old", "key")
    assert (found("key"), file.old_tokens("impostor")) == ("old", [])


def test_a_second_terminal_has_a_token_of_its_own():
    first = opened()
    first.keep("one")
    assert found() is None
    filed("two")
    assert found() == "two"
    first.release()
    assert found() == "one"


def test_a_killed_client_leaves_its_token_to_the_next():
    script = (
        "from uno_client.files.tokens import TokenFile\n"
        "(file := TokenFile('pc', 'mei')).token_for('key')\n"
        "file.keep('one'); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as client:
        client.stdout.readline()
        assert found() is None
        client.kill()
    assert found() == "one"


@pytest.mark.skipif(sys.platform == "win32", reason="has no modes")
def test_a_token_stays_in_its_folder_readable_only_by_its_owner(tmp_path):
    file = opened("../key", "../../mei", folder=tmp_path / "tokens")
    file.keep("secret")
    file.release()
    (path,) = (p for p in tmp_path.rglob("*") if p.is_file() and p.read_bytes() == b"secret")
    assert (path.parent, path.stat().st_mode & 0o077) == (tmp_path / "tokens", 0)


def test_with_no_folder_to_write_to_the_token_lasts_as_long_as_the_process(tmp_path):
    (tmp_path / "a file").touch()
    file = opened(folder=tmp_path / "a file" / "tokens")
    file.keep("one")
    assert (file.token_for("key"), file.saved) == ("one", False)
