"""Keeping other pages, and other users of the machine, from driving the server."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_UPLOAD_BYTES, MOST_OTHER_BYTES = 2 * 10**9, 8 * 10**6

_HEADERS = {
    # Plotly writes styles, and draws images from data.
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
    ),
    "Referrer-Policy": "no-referrer",  # the address has the token
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    """The page's address has the token, and its requests have it in a header.

    A cookie would also go to every other server on this machine. Scripts and styles need no token.
    """

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token.encode()
        self._hosts = {f"{name}:{port}" for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] == "http":
            status, problem = self._refusal(Request(scope))
            app = JSONResponse({"error": problem}, status) if problem else self._app
            await app(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> tuple[int, str]:
        headers, path = request.headers, request.scope["path"]
        host = headers.get("host")
        if host not in self._hosts or headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "The workbench answers only its own page. Open the address that it printed."
        token = request.query_params.get("token") if path == "/" else headers.get("x-token")
        is_known = secrets.compare_digest((token or "").encode(), self._token)
        if not (is_known or path.startswith("/static/")):
            return (
                403,
                "The token is wrong, as after a restart. Open the address that pukeko printed.",
            )
        if "transfer-encoding" in headers:
            return 411, "A request must say how long it is. Give a Content-Length."
        limit = MOST_UPLOAD_BYTES if path == "/api/files" else MOST_OTHER_BYTES
        if int(headers.get("content-length", 0)) > limit:
            return (
                413,
                f"That is over the limit of {limit // 10**6:,} MB. Use the command line for it.",
            )
        return 200, ""
