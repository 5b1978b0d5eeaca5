"""A line for each request. It gives the route's pattern, so no id, query or token is in it."""

import logging
import time

from flask import Flask, Response, request, request_started

_log = logging.getLogger("replay.requests")


def init_app(app: Flask) -> None:
    _log.setLevel(logging.INFO)
    if not _log.hasHandlers():
        handler = logging.StreamHandler()
        handler.setFormatter(logging.Formatter("[%(asctime)s] [%(process)d] %(message)s"))
        _log.addHandler(handler)
    request_started.connect(_start_clock, app)
    app.after_request(_write_line)


def _start_clock(_app: Flask) -> None:
    request.environ["mjreplay.started"] = time.perf_counter()


def _write_line(response: Response) -> Response:
    environ, rule = request.environ, request.url_rule
    elapsed = time.perf_counter() - environ["mjreplay.started"]
    route = rule.rule if rule else "(no route)"
    _log.info("%s %s %d %.0fms", request.method, route, response.status_code, elapsed * 1000)
    return response
