"""Colyseus and boardgame.io, each driven by its own client library. Needs Node.js 20 and npm."""

import functools
import json
import subprocess
import tempfile
from pathlib import Path

from uno_server.network.server_key import server_key

PEERS = Path(__file__).parent / "peers"


@functools.cache
def _install():
    if not (PEERS / "node_modules").exists():
        command = ["npm", "install", "--no-package-lock", "--ignore-scripts", "--silent"]
        subprocess.run(command, cwd=PEERS, check=True)


def run_peer(name, rooms, think_ms, tls, warm_up_seconds, seconds):
    _install()
    options = {"rooms": rooms, "think-ms": think_ms, "warmup": warm_up_seconds, "seconds": seconds}
    with tempfile.TemporaryDirectory() as folder:
        if tls:  # a key of the same kind as ours
            server_key(Path(folder))
            options["tls"] = Path(folder, "server_key.pem")
        command = ["node", "--no-warnings", "run.js", name]
        command += [f"--{option}={value}" for option, value in options.items()]
        return json.loads(subprocess.check_output(command, cwd=PEERS))
