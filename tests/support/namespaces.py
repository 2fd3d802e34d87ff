"""Two machines and the cable between them: network namespaces that touch no real network."""

import contextlib
import os
import shutil
import subprocess

import pytest

_PATH = os.environ.get("PATH", "") + os.pathsep + "/usr/sbin:/sbin"


class Machine:
    """Its one interface is eth0. Whatever it starts ends with `stack`."""

    def __init__(self, stack, *unshare):
        self._stack = stack
        self._enter = []
        holder = self.start(*unshare, "sh", "-c", "echo made; exec cat", stderr=subprocess.PIPE)
        if holder.stdout.readline() != "made\n":
            pytest.skip(f"network namespaces are not allowed here: {holder.stderr.read()}")
        self.pid = holder.pid
        self._enter = ["nsenter", f"-t{self.pid}", "-U", "-n", "--preserve-credentials"]

    def start(self, *command, discovery="1", **options):
        process = subprocess.Popen(
            [*self._enter, *map(str, command)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "PATH": _PATH, "UNO_DISCOVERY": discovery},
            **options,
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process

    def ip(self, *commands):
        process = self.start("ip", "-batch", "-", stderr=subprocess.PIPE)
        _, errors = process.communicate("".join(f"{command}\n" for command in commands))
        if process.returncode:
            pytest.skip(f"this system cannot build the test network: {errors}")

    def plug_in(self, addresses):
        added = [f"addr add {a} dev eth0{' nodad' * (':' in a)}" for a in addresses]
        self.ip("link set lo up", *added, "link set eth0 up")


@contextlib.contextmanager
def two_machines(first_addresses, second_addresses):
    for program in ("unshare", "nsenter", "ip"):
        if not shutil.which(program, path=_PATH):
            pytest.skip(f"making network namespaces takes `{program}`")
    with contextlib.ExitStack() as stack:
        first = Machine(stack, "unshare", "-rn")
        same_user = ["nsenter", f"-t{first.pid}", "-U", "--preserve-credentials"]
        second = Machine(stack, *same_user, "unshare", "-n")
        first.ip(f"link add eth0 type veth peer name eth0 netns {second.pid}")
        first.plug_in(first_addresses)
        second.plug_in(second_addresses)
        yield first, second
