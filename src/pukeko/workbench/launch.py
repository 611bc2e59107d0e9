"""Starting the workbench."""

import mimetypes
import secrets
import socket
import threading
import webbrowser
from os import PathLike, fspath
from pathlib import Path

import typer

from pukeko.core.errors import OptionError


def open_workbench(
    file: str | PathLike[str] | None = None,
    *,
    port: int = 0,
    browser: bool = True,
    folder: str | PathLike[str] | None = None,
) -> None:
    """Serve the workbench on this machine alone, until Ctrl-C. Its address is printed.

    Parameters
    ----------
    file : str or path, optional
        A table, a model file or `sample:NAME`, to open at the start.
    port : int
        0 picks a free one.
    browser : bool
        Whether to open the page.
    folder : str or path, optional
        Where uploads, runs and models are kept; by default among the user's settings.
    """
    from pukeko.workbench.folder import Folder
    from pukeko.workbench.opening import open_at_start

    kept = Folder(Path(folder or Path(typer.get_app_dir("pukeko"), "workbench")))
    with _listening(port) as listener:
        if file is not None:
            open_at_start(kept, fspath(file))
        port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
        address = f"http://127.0.0.1:{port}/?token={token}"
        print(address, flush=True)
        if browser:  # it starts while the libraries load, and its request waits
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

        import uvicorn

        from pukeko.workbench.app import make_app

        mimetypes.add_type("text/javascript", ".js")  # Windows may have been told otherwise
        quiet = {
            "log_level": "critical",
            "lifespan": "off",
            "ws": "none",
            "timeout_graceful_shutdown": 1,
        }
        uvicorn.Server(uvicorn.Config(make_app(kept, token, port), **quiet)).run([listener])  # type: ignore[arg-type]


def _listening(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        raise OptionError(
            f"Cannot listen on port {port} ({error}). Give another, or 0 for any."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener
