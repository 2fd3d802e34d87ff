"""The HTTP side: the page that asks a name, and the way to a guest's socket."""

import asyncio
import contextlib
import socket
import ssl
from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import dataclass

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from uno_client.errors import ClientError, Unreachable
from uno_client.files.tokens import TokenKeeper
from uno_client.net.connection import Connection
from uno_client.net.transports import Streams
from uno_client.text.errors import error_text
from uno_client.text.i18n import _, speaking
from uno_client.text.safe import as_typed
from uno_client.web import admission, arriving, pages
from uno_client.web.admission import CountedConnection, Doorkeeper, address_of
from uno_client.web.cookie import (
    COOKIE_SECONDS,
    PREFERENCES_COOKIE,
    GuestPreferences,
    TabMemory,
    preferences_cookie,
    unpack,
)
from uno_client.web.frames import Frame, Greeting, GuestSocket
from uno_client.web.guest import Guest, PageAddress
from uno_protocol.child import WebSettings
from uno_protocol.labels import checked_name, checked_room_id, clean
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
    """Connects to the game under the guest's own address. It never redials: the page does."""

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
        # The name that a page stores its token under, and that 0.2.0 gave to its cookie.
        self._token_name = f"uno-{settings.server_id[:16]}"
        self._edition = f"{self._token_name} {pages.DIGEST}"
        keeper = Doorkeeper(settings.bind)

        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            with speaking(_language(request)), as_typed():
                if objection := keeper.objection(request):
                    return _problem(*objection)
                return await _answer(request, handler)

        self.app = web.Application(middlewares=[guard], client_max_size=admission.FORM_BYTES)
        self.app.router.add_get("/-/up", _up)
        self.app.router.add_post("/-/stored", self._remove_old_cookie)
        self.app.router.add_get("/-/{file}", _static_file)
        for path in ("/{room:[^/]*}", "/{room:[^/]+}/"):
            self.app.router.add_get(path, self._get)
            self.app.router.add_post(path, _take_name)

    async def _get(self, request: web.Request) -> web.StreamResponse:
        preferences, address = _preferences(request), _address(request)
        if "Upgrade" in request.headers:
            return await self._attend(request, preferences, address)
        if (preferences.name or address.watch) and "name" not in request.query:
            return _page(request, "live.html", preferences, edition=self._edition)
        problem = _problem_with(request, request.query.get("name", ""))
        return _page(
            request,
            "welcome.html",
            preferences,
            room=address.room,
            name=request.query.get("name") or preferences.name,
            problem=problem if "refused" in request.query else None,
        )

    async def _remove_old_cookie(self, request: web.Request) -> web.Response:
        response = web.Response(status=204)
        response.del_cookie(self._token_name, secure=request.secure)
        return response

    async def _attend(
        self, request: web.Request, preferences: GuestPreferences, address: PageAddress
    ) -> web.StreamResponse:
        if not (socket := GuestSocket()).can_prepare(request):
            raise web.HTTPBadRequest
        try:
            await socket.prepare(request)
        except ConnectionError:  # the phone left during the handshake
            return web.Response()
        async with socket.until_gone(request):
            # The game hears nothing until the page has spoken: it may have given this socket up.
            if greeting := await socket.greeting():
                if greeting.edition == self._edition and (preferences.name or address.watch):
                    await self._take_in(request, socket, greeting)
                else:
                    await socket.send(Frame(reload=True))
        return socket

    async def _take_in(self, request: web.Request, socket: GuestSocket, greeting: Greeting) -> None:
        preferences, address = _preferences(request), _address(request)
        cookie = request.cookies.get(self._token_name, "")
        old_token = cookie if cookie and cookie.isascii() and cookie.isprintable() else None
        tokens = TokenKeeper(greeting.token or (None if address.watch else old_token))
        name = _("Screen") if address.watch else preferences.name or ""
        connection = Connection(_GuestRoute(self._settings, address_of(request)), name, tokens)
        guest = Guest(connection, preferences, address)
        guest.wide, cookie_holds = greeting.wide, msgspec.json.encode(preferences)
        try:
            try:
                await connection.open()
            except (ClientError, Refusal) as error:
                guest.ended = error
            else:
                new_token = tokens.token if tokens.token != greeting.token else None
                await socket.hand_over(new_token, old_token)
                await arriving.arrive(guest, greeting.memory or TabMemory(), asked=greeting.asked)
            await socket.attend(guest, cookie_holds)
        finally:
            await connection.close()


async def _up(_request: web.Request) -> web.Response:
    return web.Response(status=204, headers={"Cache-Control": "no-store"})


async def _answer(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Refusal as refusal:
        return _problem(400, error_text(refusal))
    except web.HTTPRequestEntityTooLarge:
        return _problem(413, error_text(Refusal(Code.FRAME_TOO_LARGE, limit=admission.FORM_BYTES)))
    except web.HTTPBadRequest:
        return _problem(400, _("That could not be read. Please try again."))
    except web.HTTPClientError as error:
        return _problem(error.status, _("There is no such page."))


async def _form(request: web.Request) -> dict[str, str]:
    try:
        async with asyncio.timeout(admission.REQUEST_SECONDS):
            return {key: str(value) for key, value in (await request.post()).items()}
    except (ValueError, LookupError, TimeoutError):  # LookupError: an unknown charset
        raise web.HTTPBadRequest from None


async def _take_name(request: web.Request) -> web.Response:
    """Handles the name form. It always redirects, as Back cannot return to a form's answer."""
    preferences, room, form = _preferences(request), _address(request).room, await _form(request)
    typed, watch = form.get("name", ""), bool(room) and "watch" in form
    headers = {}
    if form.get("language") in LANGUAGES:
        preferences.language = form["language"]
        headers["Location"] = PageAddress(room).path_with(name=clean(typed)[:100])
        headers["Set-Cookie"] = preferences_cookie(preferences)
    elif watch and not typed.strip():  # a TV has no keyboard to type a name on
        headers["Location"] = PageAddress(room, watch=True).path
    elif _problem_with(request, typed):
        headers["Location"] = PageAddress(room).path_with(name=clean(typed)[:100], refused="1")
    else:
        preferences.name = checked_name(typed)
        headers["Location"] = PageAddress(room, look=watch).path
        headers["Set-Cookie"] = preferences_cookie(preferences)
    return web.Response(status=303, headers=headers)


def _problem_with(request: web.Request, name: str) -> str | None:
    if PREFERENCES_COOKIE not in request.cookies:
        return _("The game needs a cookie to keep your seat. Allow cookies, and try again.")
    try:
        checked_name(name)
    except Refusal as refusal:
        return error_text(refusal)
    return None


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


def _address(request: web.Request) -> PageAddress:
    typed = request.match_info["room"] or request.query.get("room")
    room = checked_room_id(typed) if typed else None
    return PageAddress(room, watch="watch" in request.query, look="look" in request.query)


def _preferences(request: web.Request) -> GuestPreferences:
    return unpack(request.cookies.get(PREFERENCES_COOKIE, ""))


def _language(request: web.Request) -> str:
    accepted = request.headers.get("Accept-Language", "").split(",")
    return best_language([_preferences(request).language or "", *accepted])
