"""The HTTP side: the page that asks a name, and the way to a guest's socket."""

import asyncio
import contextlib
import socket
import ssl
from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import dataclass

from aiohttp import web
from aiohttp.typedefs import Handler

from uno_client.errors import Unreachable
from uno_client.files.tokens import TokenKeeper
from uno_client.net.connection import Connection
from uno_client.net.transports import Streams
from uno_client.text.errors import error_text
from uno_client.text.i18n import _, speaking
from uno_client.web import limits, pages
from uno_client.web.admission import Admission, CountedConnection, address_of
from uno_client.web.cookie import (
    COOKIE_SECONDS,
    PREFERENCES_COOKIE,
    GuestPreferences,
    preferences_cookie,
    unpack,
)
from uno_client.web.frames import GuestSocket
from uno_client.web.guest import Guest
from uno_protocol.child import WebSettings
from uno_protocol.labels import checked_name, checked_room_id
from uno_protocol.languages import LANGUAGES, best_language
from uno_protocol.listening import accepting
from uno_protocol.refusals import Code, Refusal

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' {socket}; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


@contextlib.asynccontextmanager
async def serving(listener: socket.socket, settings: WebSettings) -> AsyncIterator[None]:
    tls = None
    if settings.tls_cert:
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        tls.load_cert_chain(settings.tls_cert, settings.tls_key)
    runner = web.AppRunner(_Door(settings).app, shutdown_timeout=0.1)
    await runner.setup()
    server = runner.server
    assert server
    counts: Counter[str] = Counter()
    try:
        async with accepting(listener, lambda peer: CountedConnection(server, peer, counts), tls):
            yield
    finally:
        await runner.cleanup()


@dataclass(frozen=True)
class _GuestRoute:
    """To the game, as the guest's own address. After a break it is the page that comes back."""

    settings: WebSettings
    address: str
    can_redial = False

    def __str__(self) -> str:
        return "uno-server"

    async def dial(self) -> Streams:
        try:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.settings.game_port)
        except OSError:
            raise Unreachable(str(self), "refused") from None
        writer.write(self.settings.introduction(self.address))
        return reader, writer


class _Door:
    def __init__(self, settings: WebSettings) -> None:
        self._settings = settings
        # Cookies ignore ports, so two servers on one machine need two names.
        self._token_cookie = f"uno-{settings.server_id[:16]}"
        admission = Admission(settings.bind)

        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            with speaking(_language(request)):
                if objection := admission.objection(request):
                    return _problem(*objection)
                return await _answer(request, handler)

        self.app = web.Application(middlewares=[guard], client_max_size=limits.FORM_BYTES)
        self.app.router.add_get("/-/{file}", _static_file)
        self.app.router.add_post("/-/token", self._keep_token)
        for path in ("/{room:[^/]*}", "/{room:[^/]+}/"):
            self.app.router.add_get(path, self._get)
            self.app.router.add_post(path, _take_name)

    async def _get(self, request: web.Request) -> web.StreamResponse:
        preferences, room = _preferences(request), _room(request)
        if "Upgrade" in request.headers:
            return await self._attend(request, preferences, room)
        if (preferences.name or "watch" in request.query) and "name" not in request.query:
            page = _page(request, "live.html", preferences)
            self._set_token(request, page, request.cookies.get(self._token_cookie, ""))  # renews it
            return page
        return _page(request, "welcome.html", preferences, room=room, name=preferences.name)

    async def _keep_token(self, request: web.Request) -> web.Response:
        """Safari on iOS has been seen to refuse an HttpOnly cookie from a WebSocket's handshake."""
        response = web.Response(status=204)
        self._set_token(request, response, (await _form(request)).get("token", ""))
        return response

    def _set_token(self, request: web.Request, response: web.Response, token: str) -> None:
        if token and token.isascii() and token.isprintable():
            response.set_cookie(
                self._token_cookie,
                token,
                max_age=COOKIE_SECONDS,
                secure=request.secure,
                httponly=True,
                samesite="Lax",
            )

    async def _attend(
        self, request: web.Request, preferences: GuestPreferences, room: str | None
    ) -> web.WebSocketResponse:
        if not (socket := GuestSocket()).can_prepare(request):
            raise web.HTTPBadRequest
        kept = request.cookies.get(self._token_cookie)
        tokens = TokenKeeper(kept)
        route = _GuestRoute(self._settings, address_of(request))
        guest = Guest(Connection(route, preferences.name or _("Guest"), tokens), preferences)
        try:
            await guest.arrive(room, request.query)
            await socket.attend(request, guest, tokens.token if tokens.token != kept else None)
        finally:
            await guest.connection.close()
        return socket


async def _answer(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Refusal as refusal:
        return _problem(400, error_text(refusal))
    except web.HTTPRequestEntityTooLarge:
        return _problem(413, error_text(Refusal(Code.FRAME_TOO_LARGE, limit=limits.FORM_BYTES)))
    except web.HTTPBadRequest:
        return _problem(400, _("That could not be read. Please try again."))
    except web.HTTPClientError as error:
        return _problem(error.status, _("There is no such page."))


async def _form(request: web.Request) -> dict[str, str]:
    try:
        async with asyncio.timeout(limits.REQUEST_SECONDS):
            return {key: str(value) for key, value in (await request.post()).items()}
    except (ValueError, LookupError, TimeoutError):  # LookupError: an unknown charset
        raise web.HTTPBadRequest from None


async def _take_name(request: web.Request) -> web.Response:
    preferences, room, form = _preferences(request), _room(request), await _form(request)
    typed, watch = form.get("name", ""), room and "watch" in form
    problem = None
    try:
        if typed or not watch:  # a TV has no keyboard to type a name on
            preferences.name = checked_name(typed)
    except Refusal as refusal:
        problem = error_text(refusal)
    if PREFERENCES_COOKIE not in request.cookies:
        problem = _("The game needs a cookie to keep your seat. Allow cookies, and try again.")
    if problem:
        page = _page(request, "welcome.html", preferences, room=room, name=typed, problem=problem)
        page.set_status(400)
        return page
    headers = {
        "Location": pages.path_of(room) + ("?watch" if watch else ""),
        "Set-Cookie": preferences_cookie(preferences),
    }
    return web.Response(status=303, headers=headers)


async def _static_file(request: web.Request) -> web.Response:
    if not (file := pages.STATIC.get(request.match_info["file"])):
        raise web.HTTPNotFound
    # The page names each file with a digest, so a copy never goes out of date.
    headers = {"Cache-Control": f"max-age={COOKIE_SECONDS}, immutable", "Vary": "Accept-Encoding"}
    response = web.Response(text=file.text, content_type=file.kind, headers=headers)
    response.enable_compression()
    return response


def _page(
    request: web.Request, template: str, preferences: GuestPreferences, **values: object
) -> web.Response:
    # Safari before 15.4 does not count a page's own WebSocket as 'self'.
    own_socket = request.url.origin().with_scheme("wss" if request.secure else "ws")
    response = _html(200, pages.render(template, **values), str(own_socket))
    response.headers["Set-Cookie"] = preferences_cookie(preferences)
    return response


def _problem(status: int, words: str) -> web.Response:
    return _html(status, pages.render("problem.html", words=words))


def _html(status: int, text: str, own_socket: str = "") -> web.Response:
    headers = {
        "Content-Security-Policy": _POLICY.format(socket=own_socket),
        "Cache-Control": "no-store",
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }
    return web.Response(status=status, text=text, content_type="text/html", headers=headers)


def _room(request: web.Request) -> str | None:
    typed = request.match_info["room"]
    return checked_room_id(typed) if typed else None


def _preferences(request: web.Request) -> GuestPreferences:
    preferences = unpack(request.cookies.get(PREFERENCES_COOKIE, ""))
    if request.query.get("language") in LANGUAGES:
        preferences.language = request.query["language"]
    return preferences


def _language(request: web.Request) -> str:
    accepted = request.headers.get("Accept-Language", "").split(",")
    return best_language([_preferences(request).language or "", *accepted])
