"""What several pages read from a request, or put on a response."""

import re
from urllib.parse import quote

from flask import Response, request

from replay.storage import Filters


def attachment(response: Response, title: str | None, extension: str) -> Response:
    """Have the browser save the response under as much of `title` as makes a safe file name."""
    stem = re.sub(r"\W+", "-", title or "").strip("-")[:60] or "game"
    plain = re.sub(r"[^A-Za-z0-9_]+", "-", stem).strip("-") or "download"
    response.headers["Content-Disposition"] = (
        f"attachment; filename={plain}.{extension}; filename*=UTF-8''{quote(stem)}.{extension}"
    )
    return response


def filters_in_url() -> Filters:
    return Filters(*(request.args.get(name, "").strip() or None for name in Filters._fields))


def page_in_url() -> int:
    return max(1, request.args.get("page", 1, type=int))
