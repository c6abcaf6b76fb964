"""`busstur serve`: the app in a browser."""

import errno
import ipaddress
import os
import re
import socket
import sys
import threading
import webbrowser

import click

from busstur.base import hosting
from busstur.base.errors import InputError, excerpt
from busstur.base.i18n import Translator, mark
from busstur.hosts.cli import shared
from busstur.hosts.server.forking import CAN_FORK, start_fork_server
from busstur.hosts.server.open_files import make_room_for

USUAL_PORTS = range(8866, 8886)
_PUBLIC_URL = re.compile(r"(https?://[a-z\d.-]+(?::\d{1,5})?)((?:/[\w~-][\w.~-]*)*)/?", re.I | re.A)


def _public_url(_: click.Context, __: click.Parameter, typed: str | None) -> str:
    """The address as a browser writes it, which is how requests will name it."""
    if typed is None:
        return ""
    parts = _PUBLIC_URL.fullmatch(typed.strip())
    if not parts:
        raise InputError(
            "--public-url takes an address such as https://school.example/busstur/, not “{typed}”.",
            typed=excerpt(typed),
        )
    origin = parts[1].lower()
    return f"{origin.removesuffix(':443' if origin.startswith('https') else ':80')}{parts[2]}/"


def _listen(host: str, port: int | None) -> list[socket.socket]:
    """Bind the port that was asked for, or else the first usual one that is free."""
    from tornado.netutil import bind_sockets

    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            return bind_sockets(candidate, host)
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise InputError(
                    "Cannot listen on {host}, port {port}: {cause}",
                    host=excerpt(host),
                    port=candidate,
                    cause=getattr(error, "strerror", error),
                ) from None
    raise InputError("Port {port} is in use. Choose another with --port.", port=candidate)


@click.command(cls=shared.Command, help=mark("Start the app and open it in your browser."))
@click.option(
    "--port",
    type=shared.Whole(0, 65535),
    metavar="PORT",
    help=mark("The port. The default is 8866, or the next one that is free."),
)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help=mark("The address to listen on. Use 0.0.0.0 to let a class in."),
)
@click.option(
    "--public-url",
    callback=_public_url,
    metavar="URL",
    help=mark("The address at which a proxy shows the app."),
)
@click.option("--no-browser", is_flag=True, help=mark("Do not open a browser."))
@click.option(
    "--max-visitors",
    type=shared.Whole(1, 1000),
    default=60,
    metavar="N",
    help=mark("How many pages may be open at once. The default is 60."),
)
@click.option(
    "--abandoned-after",
    type=shared.Whole(1, 86_400),
    default=120,
    metavar="SECONDS",
    help=mark("How long to wait for a visitor who has lost the connection. The default is 120."),
)
@shared.lang_option
@click.pass_obj
def command(
    t: Translator,
    port: int | None,
    host: str,
    public_url: str,
    no_browser: bool,
    max_visitors: int,
    abandoned_after: int,
) -> None:
    sockets = _listen(host.strip() or "127.0.0.1", port)
    bound, port = sockets[0].getsockname()[:2]
    listening = ipaddress.ip_address(bound)
    loopback = "127.0.0.1" if listening.version == 4 else "::1"
    address = hosting.root_address(loopback if listening.is_unspecified else bound, port)
    hosting.announce(bound, port, public_url)
    seats = make_room_for(max_visitors)

    def ready() -> None:
        click.echo(t("Busstur is running at {address} (Ctrl-C stops it).", address=address))
        if addresses := hosting.pupil_addresses():
            click.echo(t("Pupils on this network open {address}", address=t.any_of(addresses)))
        elif not listening.is_loopback:
            click.echo(t("This computer is not on a network, so pupils cannot reach it yet."))
        if seats < max_visitors:
            click.echo(
                t("The limit on open files (ulimit -n) cuts the number of seats to {n}.", n=seats)
            )
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    # A thread pool in each visitor's kernel would cost memory and gain nothing.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if CAN_FORK:
        start_fork_server()
    # jsonschema would spend a second on this optional grammar, which nothing here checks against.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    from busstur.hosts.server.python_files import RuntimeSupply
    from busstur.hosts.server.voila_app import Hosting, run

    python = RuntimeSupply(t, click.echo)
    run(sockets, Hosting(listening.is_loopback, seats, abandoned_after, public_url, python), ready)
