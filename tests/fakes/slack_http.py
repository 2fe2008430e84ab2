"""The fake Slack's HTTP server: tokens, rate limits, injected faults and files."""

import asyncio
from collections import defaultdict, deque

from aiohttp import web

from tests.fakes.slack_limits import Rejected
from tests.fakes.slack_rates import RateLimits
from tests.fakes.slack_sockets import Sockets
from tests.fakes.slack_web import APP_ID, NEEDS, WebApi

SIGN_IN_PAGE = "<!DOCTYPE html><title>Sign in | Slack</title>"


class HttpServer(WebApi):
    """Serve a workspace on loopback, as an async context manager.

    Attributes:
        limits: Whether rate limits apply. They run on `now`.
        latency: The seconds that each call takes, half on its way there and half on its way back.
        rates: The limits themselves, some of which can be set.
        meters_response_urls: Whether replacing a message through its response URL counts as a `chat.update`.
            Slack does not say.
        calls: Every call in order: a method's name, "response_url", "upload" or "download".
        limited: The calls that a rate limit refused.
        malformed: Why each message or form was refused. A sound client leaves this empty.
    """

    def __init__(self, team, now, limits):
        super().__init__(team, now)
        self.bot_token = f"xoxb-1-{team}-secret"
        self.app_token = f"xapp-1-{APP_ID}-{team}-secret"
        self.limits = limits
        self.latency = 0
        self.meters_response_urls = False
        self.calls = []
        self.limited = []
        self.malformed = []
        self.downloads = {}
        self._change = asyncio.Event()
        self.sockets = Sockets(self._changed, self._travel)
        self.rates = RateLimits(now)
        self._outages = {}
        self._faults = defaultdict(deque)

    async def __aenter__(self):
        app = web.Application(middlewares=[self._cross_network, self._count_and_fail], client_max_size=2**26)
        app.router.add_route("*", "/api/{method}", self._api)
        app.router.add_post("/response_url/{key}", self._response_url)
        app.router.add_post("/upload/{key}", self._upload)
        app.router.add_get("/download/{key}", self._download)
        app.router.add_get("/socket", self._socket)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/"
        self.api_url = f"{self.url}api/"
        return self

    async def __aexit__(self, *_):
        self.sockets.drop()
        await self._runner.cleanup()

    def fail(self, call, fault, *, times=1, retry_after=1):
        """Make the next calls of one name fail, with an HTTP status or with one of Slack's error codes."""
        self._faults[call].extend([(fault, retry_after)] * times)

    def hold(self, call):
        """Keep the next call of one name waiting until the event that this gives is set."""
        self.fail(call, release := asyncio.Event())
        return release

    def mend(self):
        self._faults.clear()

    def go_down(self, how="cut", *, only=None):
        """Begin an outage: of everything, or of `only` the "web" (the API and response URLs) or the "sockets".

        `how` is "cut" to reset every connection, "silent" to leave them open and unanswered, or "errors" for 503s.
        """
        assert how in ("cut", "silent", "errors")
        assert only in (None, "web", "sockets")
        self._outages = dict.fromkeys([only] if only else ["web", "sockets"], how)
        if only == "web":
            return
        if how == "silent":
            self.sockets.silence()
        else:
            self.sockets.drop()

    def come_back(self):
        """Take new calls and sockets. Those that were caught in the outage stay dead."""
        self._outages = {}

    async def until(self, condition, seconds=10):
        """Wait for a condition to be true of the workspace, and give its value."""
        async with asyncio.timeout(seconds):
            while not (value := condition()):
                await self._change.wait()
        return value

    def _changed(self):
        self._change.set()
        self._change = asyncio.Event()

    async def _travel(self):
        if self.latency:
            await asyncio.sleep(self.latency / 2)

    @web.middleware
    async def _cross_network(self, request, handler):
        await request.read()
        await self._travel()
        part = "sockets" if request.path == "/socket" else "web"
        if self._outages.get(part) == "errors":
            return web.Response(status=503, text=SIGN_IN_PAGE)
        await _vanish_in(self._outages.get(part), request)
        response = await handler(request)
        if part == "web":
            await self._travel()
            await _vanish_in(
                self._outages.get(part), request
            )  # it has had its effect, but the answer is lost
        return response

    @web.middleware
    async def _count_and_fail(self, request, handler):
        call = request.match_info.get("method") or request.path.split("/")[1]
        if call != "socket":
            self.calls.append(call)
        fault, retry_after = self._faults[call].popleft() if self._faults[call] else (None, None)
        try:
            if isinstance(fault, asyncio.Event):
                self._changed()
                await fault.wait()
            elif isinstance(fault, int):
                return (
                    _too_many(retry_after) if fault == 429 else web.Response(status=fault, text=SIGN_IN_PAGE)
                )
            elif fault:
                raise Rejected(fault)
            return await handler(request)
        except Rejected as refusal:
            if refusal.why:
                self.malformed.append(f"{call}: {refusal}")
                refusal.extra["response_metadata"] = {"messages": [f"[ERROR] {refusal.why}"]}
            status = 200 if "method" in request.match_info else 404
            return web.json_response({"ok": False, "error": refusal.code, **refusal.extra}, status=status)
        finally:
            self._changed()

    async def _api(self, request):
        method = request.match_info["method"]
        body = await request.json() if request.content_type == "application/json" else await request.post()
        args = {**request.query, **body}
        answer = getattr(self, "api_" + method.replace(".", "_").lower(), None)
        if answer is None:
            raise Rejected("unknown_method", method)
        self._check_token(_token(request), self.app_token if method.startswith("apps.") else self.bot_token)
        self.need_scope(NEEDS.get(method))
        if self.limits and (seconds := self.rates.wait_for(method, args.get("channel"))):
            self.limited.append(method)
            return _too_many(seconds)
        return web.json_response(
            {"ok": True, **answer(args)}, headers={"x-oauth-scopes": ",".join(self.scopes)}
        )

    def _check_token(self, given, wanted):
        if given != wanted:
            raise Rejected(
                "not_allowed_token_type" if given in {self.bot_token, self.app_token} else "invalid_auth"
            )

    async def _response_url(self, request):
        key, body = request.match_info["key"], await request.json()
        metered = self.limits and self.meters_response_urls and self.replaces(key, body)
        if metered and (seconds := self.rates.wait_for("chat.update", None)):
            self.limited.append("response_url")
            return _too_many(seconds)
        self.respond(key, body)
        return web.json_response({"ok": True})

    async def _upload(self, request):
        key = request.match_info["key"]
        self.uploads[key] = (self.uploads[key][0], await request.read())
        return web.Response(text="OK")

    async def _download(self, request):
        if _token(request) != self.bot_token or "files:read" not in self.scopes:
            return web.Response(text=SIGN_IN_PAGE, content_type="text/html")
        content, kind = self.downloads[request.match_info["key"]]
        return web.Response(body=content, content_type=kind)

    async def _socket(self, request):
        if request.query.get("ticket") not in self.tickets:
            raise Rejected("invalid_ticket")
        self.tickets.remove(request.query["ticket"])
        return await self.sockets.accept(request)


async def _vanish_in(outage, request):
    """Never return in an outage that gives no answers. A handler is cancelled when its connection closes."""
    if outage == "cut" and request.transport:
        request.transport.abort()
    if outage in {"cut", "silent"}:
        await asyncio.Event().wait()


def _token(request):
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def _too_many(seconds):
    return web.json_response(
        {"ok": False, "error": "ratelimited"}, status=429, headers={"Retry-After": str(seconds)}
    )
