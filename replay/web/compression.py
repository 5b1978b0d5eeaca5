"""Compressing the replay and the static files, so that they load quickly with no proxy in front."""

import gzip
from typing import Final

from flask import Blueprint, Response, request

blueprint = Blueprint("compression", __name__)

_TEXT: Final = ("/html", "/css", "/javascript", "/json", "/svg+xml")


@blueprint.after_app_request
def compress(response: Response) -> Response:
    # Other pages show tokens beside visitors' own text, whose compressed size could betray them.
    endpoint = request.endpoint or ""
    if not endpoint.startswith(("static", "viewer.")):
        return response
    if not (response.mimetype or "").endswith(_TEXT):
        return response
    response.vary.add("Accept-Encoding")
    if response.status_code == 200 and request.accept_encodings["gzip"]:
        response.direct_passthrough = False
        response.set_data(gzip.compress(response.get_data(), compresslevel=6, mtime=0))
        response.content_encoding = "gzip"
        if tag := response.get_etag()[0]:
            response.set_etag(tag, weak=True)
    return response
