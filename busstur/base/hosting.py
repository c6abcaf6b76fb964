"""Where pupils can reach the app. `busstur serve` tells its kernels through the environment."""

import os
import socket
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlencode, urljoin, urlsplit

DATABASE_VARIABLE = "BUSSTUR_CLASSES"
LISTENING_VARIABLE = "BUSSTUR_LISTENING"
PUBLIC_VARIABLE = "BUSSTUR_PUBLIC_URL"
SITE_VARIABLE = "BUSSTUR_SITE"
# Adapters of containers, virtual machines and VPNs, which a classroom seldom reaches.
_VIRTUAL = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "vir",
    "vm",
    "vbox",
    "tun",
    "utun",
    "wg",
    "tailscale",
)
_RENDER = "voila/render/"


def root_address(host: str, port: int | None) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def announce(host: str, port: int | None, public_url: str = "") -> None:
    """Tell kernels that are started from now on where the server listens and keeps its classes."""
    from platformdirs import user_data_path

    usual = user_data_path("busstur", appauthor=False) / "classes.sqlite3"
    path = os.environ.get(DATABASE_VARIABLE, str(usual))
    os.environ[DATABASE_VARIABLE] = path and str(Path(path).expanduser().resolve())
    os.environ[LISTENING_VARIABLE] = root_address(host, port)
    os.environ[PUBLIC_VARIABLE] = public_url


def database_path() -> Path | None:
    """The path of the class database, or None on Binder and in JupyterLab, which have none."""
    path = os.environ.get(DATABASE_VARIABLE)
    return Path(path) if path else None


def pupil_addresses(own_address: str = "") -> list[str]:
    """The server's root as other computers see it, likeliest first. Empty if they cannot."""
    if public := os.environ.get(PUBLIC_VARIABLE):
        return [public]
    if on_site():
        return [] if _is_local(urlsplit(own_address).hostname or "localhost") else [own_address]
    listening = urlsplit(os.environ.get(LISTENING_VARIABLE, ""))
    if not listening.hostname:
        return []
    bound = ip_address(listening.hostname)
    hosts = _interfaces(bound.version) if bound.is_unspecified else [listening.hostname]
    roots = [root_address(host, listening.port) for host in hosts if not _is_local(host)]
    # An address that the teacher has come in by is known to work, perhaps through a proxy.
    if not _is_local(urlsplit(own_address).hostname or "localhost"):
        roots.insert(0, own_address.partition(_RENDER)[0])
    return list(dict.fromkeys(roots))


def _is_local(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_link_local or address.is_unspecified


def _interfaces(ip_version: int) -> list[str]:
    import psutil

    family = socket.AF_INET if ip_version == 4 else socket.AF_INET6
    working = [name for name, state in psutil.net_if_stats().items() if state.isup]
    working.sort(key=lambda name: name.lower().startswith(_VIRTUAL))
    addresses = psutil.net_if_addrs()
    return [a.address for name in working for a in addresses.get(name, ()) if a.family == family]


def on_site() -> bool:
    """Whether Python runs in the visitor's own browser, with no server behind it."""
    return SITE_VARIABLE in os.environ


def on_binder() -> bool:
    return "BINDER_LAUNCH_HOST" in os.environ


def jupyterlab_beside(address: str) -> str | None:
    """On Binder or JupyterHub, the folder of the notebook at this address, in JupyterLab."""
    root, _, notebook = address.partition(_RENDER)
    if not notebook or not (on_binder() or "JUPYTERHUB_SERVICE_PREFIX" in os.environ):
        return None
    # `busstur serve` may have been started there too, and has no JupyterLab.
    is_served = LISTENING_VARIABLE in os.environ
    return None if is_served else f"{root}lab/tree/{''.join(notebook.rpartition('/')[:2])}"


def lesson_address(path: str, query: str, pupil_address: str, own_address: str) -> str:
    """A lesson as pupils reach it. `path` is relative to the app."""
    if pupil_address:
        return urljoin(pupil_address if on_site() else pupil_address + _RENDER, path) + query
    return own_server_link(query, path) or urljoin(own_address, path) + query


def own_server_link(query: str, beside: str = "") -> str | None:
    """On Binder or JupyterHub, starts this notebook, or one beside it, on its user's own server."""
    # Voilà tells a kernel the address that it was started for.
    opened = urlsplit(os.environ.get("VOILA_REQUEST_URL", ""))
    notebook = opened.path.partition(_RENDER)[2] or "notebooks/app.ipynb"
    target = urljoin(_RENDER + notebook, beside) + query
    host, request = os.environ.get("BINDER_LAUNCH_HOST"), os.environ.get("BINDER_REQUEST")
    if host and request:
        return f"{host.rstrip('/')}/{request.strip('/')}?{urlencode({'urlpath': target})}"
    hub_path, user, _ = os.environ.get("JUPYTERHUB_SERVICE_PREFIX", "").partition("/user/")
    # JUPYTERHUB_HOST is set where each user has a subdomain.
    hub = os.environ.get("JUPYTERHUB_HOST") or opened._replace(path="", query="").geturl()
    return f"{hub}{hub_path}/hub/user-redirect/{target}" if user and hub else None
