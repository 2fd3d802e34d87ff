"""Colyseus and boardgame.io, each driven by its own client library. Needs Node.js 20 and npm."""

import functools
import json
import subprocess
from pathlib import Path

PEERS = Path(__file__).parent / "peers"


@functools.cache
def _install():
    if not (PEERS / "node_modules").exists():
        command = ["npm", "install", "--no-package-lock", "--ignore-scripts", "--silent"]
        subprocess.run(command, cwd=PEERS, check=True)


def run_peer(name, rooms, think_ms=0):
    _install()
    command = ["node", "run.js", name, "--rooms", str(rooms), "--think-ms", str(think_ms)]
    return json.loads(subprocess.run(command, cwd=PEERS, check=True, stdout=subprocess.PIPE).stdout)
