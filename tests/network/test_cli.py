import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.raw_client import any_key, raw_client
from tests.support.server_process import ServerProcess
from uno_protocol import RELEASE
from uno_protocol.requests import Create
from uno_server import cli

SAVED_ROOMS = Path(__file__).parents[1] / "storage/samples/format-1.sqlite3"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="the SSH door is POSIX-only")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """For a server that does not start: its exit status, and all that it said."""
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    monkeypatch.setattr("uno_server.network.serve._stop_on_signals", lambda: None)
    monkeypatch.setattr("logging.captureWarnings", lambda _: None)

    def run(*arguments):
        local = ["--bind", "127.0.0.1", "--port", "0", "--data-dir", tmp_path / "data"]
        monkeypatch.setattr("sys.argv", ["uno-server", *map(str, [*local, *arguments])])
        try:
            status = cli.main()
        except SystemExit as exit:
            status = exit.code
        return status, "".join(capsys.readouterr())

    return run


def assert_one_sentence(result, *parts):
    status, said = result
    assert status != 0
    assert said.startswith("uno-server: ") and said.endswith(".\n") and said.count("\n") == 1
    assert all(part in said for part in parts), said


def test_version_is_the_release(run):
    assert run("--version") == (0, f"uno-server {RELEASE}\n")


def test_help_leads_with_examples_and_hides_the_options_for_parents(run):
    status, said = run("--help")
    assert status == 0
    assert said.splitlines()[1].split()[:3] == ["uno-server", "host", "games"]
    assert "--ssh-authorized-keys" in said and "--tls-key" in said and "--child" not in said


@pytest.mark.parametrize(
    "options", [["--port"], pytest.param(["--ssh", "--ssh-port"], marks=posix_only)]
)
def test_a_port_in_use_is_one_sentence_naming_the_option(run, options):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_one_sentence(run(*options, port), f"Port {port} is in use", f"another {options[-1]}")


def test_a_port_in_use_is_not_taken_for_a_fault_in_saving_the_rooms(run, tmp_path, caplog):
    (tmp_path / "data").mkdir()
    shutil.copy(SAVED_ROOMS, tmp_path / "data/uno.sqlite3")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert_one_sentence(run("--port", taken.getsockname()[1]), "is in use")
    assert not caplog.records


def test_a_folder_that_cannot_be_written_is_one_sentence(run, tmp_path):
    (tmp_path / "file").touch()
    assert_one_sentence(run("--data-dir", tmp_path / "file/data"), "Cannot write", "file")


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["--tls-cert", "c.pem"], "both --tls-cert and --tls-key"),
        (["--tls-key", "k.pem"], "both --tls-cert and --tls-key"),
        (["--web-port", "0"], "add --web"),
        (["--ssh-authorized-keys", "keys"], "add --ssh"),
    ],
)
def test_half_a_set_of_options_is_one_sentence(run, arguments, remedy):
    assert_one_sentence(run(*arguments), remedy)


@pytest.mark.parametrize(("bind", "remedy"), [(" ", "leave --bind out"), ("127.0.0.1:9", "--port")])
def test_a_bind_that_is_no_address_is_refused(run, bind, remedy):
    status, said = run("--bind", bind)
    assert status == 2 and remedy in said.splitlines()[-1]


def test_ssh_on_windows_is_one_sentence(run, monkeypatch):
    monkeypatch.setattr("uno_server.network.doors.sys", type("sys", (), {"platform": "win32"}))
    assert_one_sentence(run("--ssh"), "leave out --ssh")


@posix_only
def test_bad_ssh_key_files_are_one_sentence_each_and_are_left_alone(run, tmp_path):
    keys, ssh = tmp_path / "keys", ["--ssh", "--ssh-port", "0"]
    assert_one_sentence(run(*ssh, "--ssh-authorized-keys", keys), "Cannot read", str(keys))
    keys.write_text("# nobody yet\n")
    assert_one_sentence(run(*ssh, "--ssh-authorized-keys", keys), "one a line")
    (host_key := tmp_path / "data/ssh_host_key").write_text("rubbish")
    assert_one_sentence(run(*ssh), "is damaged")
    assert host_key.read_text() == "rubbish"


def test_the_banner_gives_the_line_to_join_with(tmp_path):
    with ServerProcess(tmp_path, "--bind", " １２７。0.0.1 ") as server:
        lines = [server.process.stdout.readline().strip() for _ in range(3)]
    join = f"uno-client --host 127.0.0.1 --port {server.port}"
    assert lines == ["", "Only this machine can join:", join]


async def test_a_backup_of_a_running_server_is_the_same_server_elsewhere(run, tmp_path):
    file, here, there = tmp_path / "backup", tmp_path / "here", tmp_path / "there"
    with ServerProcess(here) as server, ServerProcess(there):
        async with raw_client(server.address, any_key()) as mei:
            token, key = (await mei.hello()).token, mei.fingerprint
            await mei.next()
            await mei.ask(Create("den"))
            assert run("--data-dir", server.data_dir, "--backup", file)[0] == 0
    status, said = run("--data-dir", there / "data", "--restore", file)
    assert status == 0 and str(next(there.glob("data/replaced-*"))) in said
    with ServerProcess(there) as server:
        async with raw_client(server.address, any_key()) as mei:
            assert (mei.fingerprint, (await mei.hello(token)).room) == (key, "den")


@pytest.mark.parametrize("option", ["--backup", "--restore"])
def test_nothing_to_copy_is_one_sentence(run, tmp_path, option):
    assert_one_sentence(run(option, tmp_path / "missing"))


def test_a_solo_server_imports_no_library_that_it_does_without(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "uno_server", "--child", "--solo"]
    command += ["--bind", "127.0.0.1", "--port", "0", "--data-dir", tmp_path]
    imports = subprocess.run(command, input="", capture_output=True, text=True, check=True).stderr
    assert "msgspec" in imports
    heavy = ("asyncssh", "zeroconf", "ifaddr", "cryptography", "segno")
    assert not [name for name in heavy if name in imports]
    assert not list(tmp_path.glob("*.pem"))
