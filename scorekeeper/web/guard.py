"""Stands before every request: Host, Origin and key. Also pairs a device by code, and replaces the key."""

import secrets
from collections.abc import Callable
from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, abort, g, jsonify, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ..game.events import Json
from ..language import say
from .access import TooManyGuesses
from .addresses import is_loopback
from .languages import COOKIE_S
from .services import services

blueprint = Blueprint("guard", __name__)

POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'nonce-{0}'; script-src 'self' 'nonce-{0}'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def host_name() -> str:
    host = request.headers.get("Host", "")
    try:
        return "" if set(host) & set("@/\\?# ") else urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def is_this_computer() -> bool:
    return is_loopback(request.remote_addr or "") and is_loopback(host_name())


def _way_in(link: str) -> Json:
    parts, qr = urlsplit(link), segno.make(link, error="m").svg_data_uri(scale=6, border=3, light="#fff")
    return {"link": link, "address": f"{parts.scheme}://{parts.netloc}", "qr": qr}


def ways_in(link: Callable[[str], str]) -> Json:
    """Return the likeliest link for another device with its QR code, and the `others` to try if that one fails."""
    first, *others = (_way_in(link(host)) for host in services().addresses(host_name()) or [host_name()])
    return first | {"others": others}


def _with_key(response: ResponseReturnValue) -> Response:
    access, made = services().access, make_response(response)
    made.set_cookie(access.cookie, access.key, COOKIE_S, httponly=True, samesite="Lax")
    return made


@blueprint.before_app_request
def admit() -> ResponseReturnValue | None:
    access, g.nonce = services().access, secrets.token_urlsafe(12)
    if not access.knows_host(host_name()):
        abort(403, say("This name is not one of the computer's own. Start uno with --allow-host to add it."))
    own_origin = f"{request.scheme}://{request.headers['Host']}".casefold()
    if request.headers.get("Origin", own_origin).casefold() != own_origin:
        abort(403, say("Another site may not use the dashboard."))
    is_page = not request.path.startswith(("/api/", "/static/"))
    if not is_page and request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):  # an <img> sends no Origin
        abort(403, say("Another site may not use the dashboard."))
    if is_page and request.method == "GET" and access.is_key(request.args.get("key")) and request.url_rule:
        return _with_key(redirect(request.url_rule.rule))  # which takes the key out of the address bar
    offered = (
        request.cookies.get(access.cookie),
        request.args.get("key"),
        request.authorization and request.authorization.token,
    )
    if (
        is_this_computer()
        or any(access.is_key(key) for key in offered if isinstance(key, str))
        or request.endpoint == "guard.pair"
    ):
        return None
    if is_page:
        return render_template("pair.html"), 401
    abort(401, say("This device needs the key. Scan the QR code on the computer, or type its code."))


@blueprint.after_app_request
def protect(response: Response) -> Response:
    response.headers.update({
        "Content-Security-Policy": POLICY.format(g.get("nonce") or secrets.token_urlsafe(12)),
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    })  # fmt: skip
    response.headers.setdefault("Cache-Control", "no-store")
    return response


@blueprint.post("/pair")
def pair() -> ResponseReturnValue:
    request.max_content_length = 1024
    if request.content_length is None:
        abort(411)
    try:
        if services().access.pairs(request.remote_addr or "", request.form.get("code", "")):
            return _with_key(redirect("/camera" if request.is_secure else "/", 303))  # only the phone has HTTPS
    except TooManyGuesses:
        return render_template("pair.html", problem=say("Too many tries. Wait ten minutes, or scan the QR code.")), 429
    return render_template("pair.html", problem=say("That is not the code.")), 401


@blueprint.get("/api/invitation")
def invitation() -> Response:
    return jsonify(ways_in(services().link) | {"code": services().access.code, "here": is_this_computer()})


@blueprint.post("/api/key")
def replace_key() -> Response:
    services().access.replace_key()
    services().session.announce(
        invitation=secrets.token_hex(4)
    )  # so that a screen which shows the code fetches it again
    return _with_key(invitation())
