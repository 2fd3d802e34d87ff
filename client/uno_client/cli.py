"""The `uno-client` command: reads the options, and hands over to a front end."""

import argparse
import gc
import getpass
import io
import os
import sys
from pathlib import Path

from uno_client.errors import ClientError
from uno_client.files.preferences import Preferences, load_preferences
from uno_client.net.address import parse_address
from uno_client.options import Launch
from uno_client.play.solo import SoloGame
from uno_client.text.errors import error_text
from uno_client.text.i18n import LANGUAGES, _, language, locale_language, set_language
from uno_client.text.joining import listed
from uno_client.text.safe import safe
from uno_protocol import DEFAULT_PORT, RELEASE
from uno_protocol.labels import checked_name, checked_room_id, clean, fold
from uno_protocol.limits import NAME_LENGTH
from uno_protocol.refusals import Code, Refusal
from uno_protocol.settings import PRESETS


def _parser() -> argparse.ArgumentParser:
    examples = {
        "uno-client": _("open the home screen"),
        "uno-client --solo": _("play against three bots at once"),
        "uno-client --host 192.168.1.20": _("join a friend's server"),
        "uno-client --host den --room 42": _("go straight to a room"),
    }
    rules = _("the rules for a solo game or a new room ({presets})").format(presets=listed(PRESETS))
    usage = "".join(f"\n  {command:34}{meaning}" for command, meaning in examples.items())
    parser = argparse.ArgumentParser(prog="uno-client", usage=usage, add_help=False)
    add = parser.add_argument
    # Not argparse's own, which would answer before the language is chosen.
    add("-h", "--help", action="store_true", help=_("show this help"))
    add("--version", action="version", version=f"uno-client {RELEASE}")
    add_server = parser.add_mutually_exclusive_group().add_argument
    add_server("address", nargs="?", help=argparse.SUPPRESS)
    add_server("--host", metavar="HOST[:PORT]", help=_("the server to join"))
    add("--port", type=int, help=_("its port (default {port})").format(port=DEFAULT_PORT))
    add("--name", help=_("what the others call you"))
    add("--room", metavar="ID", help=_("join this room, or create it"))
    add("--watch", action="store_true", help=_("watch the room instead of playing"))
    add("--solo", action="store_true", help=_("play against three bots at once"))
    add("--rules", metavar="NAME", type=fold, help=rules)
    add("--bot", metavar="FILE", type=Path, help=_("let this bot file play for you"))
    add("--plain", action="store_true", help=_("line by line, for screen readers and scripts"))
    add("--lang", type=fold, choices=LANGUAGES, help=_("the language (default: your system's)"))
    add("--ascii", action="store_true", help=_("draw with ASCII characters only"))
    add("--tls", action="store_true", help=_("connect with TLS"))
    add("--tls-ca", metavar="FILE", type=Path, help=_("use TLS, trusting this certificate"))
    add("--guest-socket", type=int, help=argparse.SUPPRESS)
    return parser


def _login_name() -> str:
    try:
        return clean(getpass.getuser())[:NAME_LENGTH] or _("Player")
    except (KeyError, OSError, ImportError):  # an account with no name, as in some containers
        return _("Player")


def _launch(arguments: argparse.Namespace, preferences: Preferences) -> Launch:
    name = arguments.name
    if name is None and arguments.bot:
        name = clean(arguments.bot.stem)[:NAME_LENGTH]
    if name is None:
        name = clean(preferences.name or "")[:NAME_LENGTH] or _login_name()
    host = arguments.host
    if host is None and arguments.port is not None:
        host = "localhost"
    port = DEFAULT_PORT if arguments.port is None else arguments.port
    return Launch(
        name=checked_name(name),
        preferences=preferences,
        address=None if host is None else parse_address(host, port),
        room=None if arguments.room is None else checked_room_id(arguments.room),
        watch=arguments.watch,
        solo=arguments.solo,
        preset=arguments.rules,
        ascii=arguments.ascii,
        tls=arguments.tls or arguments.tls_ca is not None,
        tls_ca=arguments.tls_ca,
        guest_socket=arguments.guest_socket,
        name_given=arguments.name is not None,
    )


def _play(launch: Launch, solo: SoloGame | None, *, plain: bool) -> int:
    gc.disable()  # imports leave little garbage, and looking for it is a tenth of the start
    # Each front end is slow to import, and only one is needed.
    if plain or not (sys.stdout.isatty() and sys.stdin.isatty()) or os.getenv("TERM") == "dumb":
        from uno_client.plain import run
    else:
        from uno_client.tui.main import run
    gc.freeze()
    gc.enable()
    return run(launch, solo)


def _fit_to_language(stream: io.TextIOWrapper) -> None:
    """Switches a pipe to UTF-8 if its encoding lacks the language's letters, as on Windows."""
    letters = LANGUAGES[language()]
    fits = stream.isatty() or b"?" not in letters.encode(stream.encoding, "replace")
    stream.reconfigure(encoding=None if fits else "utf-8", errors="replace")


def main() -> int:
    set_language(locale_language())
    parser = _parser()
    arguments = parser.parse_args()
    if arguments.address is not None:
        arguments.host = arguments.address
    preferences = load_preferences() if arguments.guest_socket is None else Preferences()
    preferred = preferences.language if preferences.language in LANGUAGES else None
    set_language(arguments.lang or preferred or locale_language())
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            _fit_to_language(stream)
    if arguments.help:
        _parser().print_help()
        return 0
    if arguments.solo and (arguments.host or arguments.room or arguments.watch):
        parser.error(_("--solo is a game of your own: leave out --host, --room and --watch."))
    if arguments.bot and not (arguments.host and arguments.room and not arguments.watch):
        parser.error(_("--bot needs --host and --room, and cannot watch."))
    if arguments.bot and not arguments.bot.is_file():
        parser.error(_("There is no file {file}.").format(file=safe(str(arguments.bot))))
    known_rules = [*PRESETS, *preferences.saved_rules]
    if arguments.rules not in (None, *map(fold, known_rules)):
        parser.error(error_text(Refusal(Code.UNKNOWN_PRESET, choices=listed(known_rules))))
    solo = None
    try:
        launch = _launch(arguments, preferences)
        if arguments.bot:
            from uno_client.bot.live import run as run_bot

            return run_bot(launch, arguments.bot)
        if launch.solo:
            solo = SoloGame()  # its server starts while the front end is being imported
        return _play(launch, solo, plain=arguments.plain)
    except (ClientError, Refusal) as error:
        print(error_text(error), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    finally:
        if solo:
            solo.stop()
