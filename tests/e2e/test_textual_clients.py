"""The Textual client as players run it: two to a winner, and the real program on a terminal."""

import contextlib
import os
import re
import select
import signal
import socket
import subprocess
import sys
import time

import psutil
import pyte
import pytest

from tests.support.server_process import ServerProcess
from tests.support.textual_client import textual_client, until
from uno_client.files.preferences import Preferences, load_preferences
from uno_client.play import guard

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")


def keys_for_a_move(client):
    return ["tab", "enter"] if client.state.hand.playable else ["d"]


async def test_two_clients_play_to_a_winner_and_deal_again(tmp_path, monkeypatch):
    # These players read the table in no time.
    monkeypatch.setattr(guard, "REACTION_SECONDS", 0)
    monkeypatch.setattr(guard, "READING_SECONDS", 0)
    monkeypatch.setattr(guard, "RESULT_SECONDS", 0)
    short = Preferences(rules={"hand_size": 2, "deck": "numbers"})
    with ServerProcess(tmp_path, "--max-rate", 1000) as server:
        async with (
            textual_client("Mei", address=server.address, room="7", preferences=short) as mei,
            textual_client("Ravi", address=server.address, size=(42, 30)) as ravi,
        ):
            await ravi.sees("7 Mei")
            ravi.press("enter")
            await mei.sees("Ravi", "2/8")
            mei.press("enter")
            for client in (mei, ravi):
                await client.reaches("TableScreen")

            while not mei.state.table.over:
                mover, move = mei if mei.state.my_turn else ravi, mei.state.table.move
                mover.press(*keys_for_a_move(mover))
                await mover.until(
                    lambda move=move: move < mei.state.table.move == ravi.state.table.move
                )

            await until(lambda: mei.state.result and ravi.state.result)
            (winner,) = mei.state.result.winners
            name = ["Mei", "Ravi"][winner]
            assert mei.state.result.hands[winner] == []
            await [ravi, mei][winner].sees(f"{name} won")
            await mei.sees("Worth")

            await ravi.click("seats and rules")
            await ravi.sees("Waiting for Mei to start", "★1")
            ravi.press("escape")
            await ravi.reaches("TableScreen")
            ravi.press("f")
            await ravi.sees("Score sheet", "Won by")
            ravi.press("escape")
            await ravi.until(lambda: not ravi.in_dialog)
            await ravi.click("seats and rules")
            await ravi.reaches("WaitingRoom")
            async with textual_client("Ada", address=server.address, room="7") as newcomer:
                await newcomer.reaches("WaitingRoom")
            mei.press("enter")
            await ravi.reaches("TableScreen")
            assert ravi.state.room.phase == "playing"

            ravi.press("q")
            await ravi.click("give up my seat")
            await ravi.reaches("LobbyScreen")
            ravi.press("s")
            await ravi.sees("With people", f"1 {name} 1 1", "Latest games")


class Terminal:
    """A real client process, on a pty that is its controlling terminal."""

    def __init__(self, *arguments, prelude="pass", launcher=(), env=None, **popen_options):
        import fcntl
        import termios

        self.master, self.slave = os.openpty()
        termios.tcsetwinsize(self.slave, (24, 80))
        self.modes = lambda: termios.tcgetattr(self.master)
        self.modes_before = self.modes()
        self.output = b""
        self._encoding = (env or {}).get("PYTHONIOENCODING")
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self.screen)
        program = f"{prelude}\nfrom uno_client.cli import main\nraise SystemExit(main())"
        self.process = subprocess.Popen(
            [*launcher, sys.executable, "-c", program, *arguments],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={**os.environ, "TERM": "xterm-256color", **(env or {})},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
            **popen_options,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            os.close(self.slave)
        self.master = None

    def _read(self):
        while select.select([self.master], [], [], 0.02)[0]:
            self.output += (chunk := os.read(self.master, 65536))
            self._stream.feed(
                chunk.decode(self._encoding, "replace").encode() if self._encoding else chunk
            )

    def until(self, condition):
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            self._read()

    def sees(self, words):
        self.until(lambda: words in "\n".join(self.screen.display))

    def send(self, keys):
        os.write(self.master, keys)

    def exit_code(self):
        self.until(lambda: self.process.poll() is not None)
        self._read()
        return self.process.returncode

    @property
    def restored(self):
        # The other screen, the hidden cursor and the mouse, each switched back after its last use.
        switches = [(b"?1049h", b"?1049l"), (b"?25l", b"?25h"), (b"?1003h", b"?1003l")]
        undone = all(0 <= self.output.rfind(on) < self.output.rfind(off) for on, off in switches)
        return undone and self.modes() == self.modes_before


def ended(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@posix_only
@pytest.mark.parametrize("ending", ["ctrl-c", "SIGTERM"])
def test_ending_a_solo_game_restores_the_terminal_and_leaves_no_process(ending):
    with Terminal("--solo") as terminal:
        terminal.sees("d draw")
        (server,) = psutil.Process(terminal.process.pid).children()
        if ending == "ctrl-c":
            terminal.send(b"\xff\xfe\x03")  # what isn't UTF-8 is survived
            terminal.sees("Save it for later")
            terminal.send(b"q")
        else:
            terminal.process.send_signal(signal.SIGTERM)
        assert terminal.exit_code() == (0 if ending == "ctrl-c" else 143)
        assert terminal.restored
        assert ended(server)


@posix_only
async def test_a_terminal_that_vanishes_leaves_no_process():
    with Terminal("--solo") as terminal:
        terminal.sees("d draw")
        client = psutil.Process(terminal.process.pid)
        processes = [client, *client.children()]
        terminal.hang_up()
        await until(lambda: all(map(ended, processes)))


@posix_only
def test_a_crash_restores_a_guests_terminal_and_shows_no_traceback(tmp_path):
    fault = "from uno_client.tui.app import UnoApp\nUnoApp.on_show_view = lambda app: 1 / 0"
    with ServerProcess(tmp_path) as server, socket.create_connection(server.address) as door:
        number = door.fileno()
        with Terminal("--guest-socket", str(number), prelude=fault, pass_fds=[number]) as terminal:
            terminal.sees("Create a room")
            terminal.send(b"?")
            assert terminal.exit_code() == 1
            assert terminal.restored
            assert b"Connect again" in terminal.output
            assert b"Error" not in terminal.output
            assert b".py" not in terminal.output


@posix_only
def test_a_terminal_with_wide_symbols_gets_ascii_and_ctrl_l_draws_it_again():
    with Terminal() as terminal:
        terminal.sees("╭─ Play")
        assert b"\x1b[6n" in terminal.output and not re.search(rb"\[>\d+u", terminal.output)
        terminal.send(b"\x1b[3;11R")
        terminal.sees("+- Play")
        terminal.screen.reset()
        terminal.send(b"\x0c")
        terminal.sees("+- Play")
        terminal.send(b"\x1a")  # it leads its session, as an SSH guest does
        terminal.sees("no shell here")


@posix_only
def test_linuxs_console_gets_only_symbols_that_its_font_has():
    with Terminal("--solo", env={"TERM": "linux"}) as terminal:
        terminal.sees("d draw")
        terminal.send(b"?")
        terminal.sees("┌─ Help")
        assert "■" in (written := terminal.output.decode()) and not set("╭┏━┃▮⊘▟") & set(written)


@posix_only
def test_a_gbk_terminal_is_drawn_on_and_read_in_its_encoding():
    with Terminal("--lang", "zh", env={"PYTHONIOENCODING": "gbk"}) as terminal:
        terminal.sees("+- ")
        terminal.send(b"n" + "马克·吐温".encode("gbk") + b"\r")
        terminal.until(lambda: load_preferences().name == "马克·吐温")
        assert b"\\u" not in terminal.output


@posix_only
def test_ctrl_z_gives_the_shell_its_terminal_and_fg_brings_the_game_back():
    shell = "bash", "-mc", '"$@"; echo stopped; read; fg', "bash"
    with Terminal(launcher=shell) as terminal:
        terminal.sees("Host a game")
        terminal.send(b"\x1a")
        terminal.until(lambda: b"stopped" in terminal.output)
        assert terminal.restored
        terminal.screen.reset()
        terminal.send(b"\n")
        terminal.sees("Host a game")
        terminal.send(b"q")
        assert terminal.exit_code() == 0
