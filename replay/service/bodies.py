"""Limits on a request's body, whether it gives its length or comes in chunks."""

from functools import cached_property
from typing import IO, Any, Final, cast

from flask import Request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.wsgi import LimitedStream

from replay.service.context import service, settings
from replay.service.errors import Refusal
from scoring.messages import Message

_UPLOAD_ENDPOINTS: Final = frozenset(("api_verify.verify", "api_games.upload"))
_OTHER_PARTS: Final = 600
"""Room in a form for its fields, beside the files."""


class LimitedRequest(Request):
    _scratch: tuple[IO[bytes], ...] = ()

    @cached_property
    def stream(self) -> IO[bytes]:
        body, length, most = self.environ["wsgi.input"], self.content_length, self._most_bytes()
        if length is None and self.environ.get("wsgi.input_terminated"):
            return cast(IO[bytes], _Chunked(body, most))
        if length and length > most:
            raise _too_large(most)
        return cast(IO[bytes], LimitedStream(body, length or 0))

    def scratch_file(self) -> IO[bytes]:
        """On the database's disk, not in a /tmp that may be memory. It ends with the request."""
        self._scratch += (service().spool.scratch(),)
        return self._scratch[-1]

    def close(self) -> None:
        for file in self._scratch:
            try:
                file.close()
            except OSError:
                continue  # On a full disk, closing fails to write what nobody needs any more.
        super().close()

    def _most_bytes(self) -> int:
        limits = settings()
        if self.endpoint in _UPLOAD_ENDPOINTS:
            return limits.max_upload_bytes
        if self.path.startswith("/api/"):
            return limits.max_request_bytes
        # Only a multipart form is streamed to disk. Any other is held in memory whole.
        is_streamed = self.mimetype == "multipart/form-data"
        return limits.max_upload_bytes if is_streamed else limits.max_form_bytes

    def _get_file_stream(self, *args: Any, **kwargs: Any) -> IO[bytes]:
        return self.scratch_file()

    def _load_form_data(self) -> None:
        limits = settings()
        self.max_form_memory_size = limits.max_form_bytes
        self.max_form_parts = limits.max_files + _OTHER_PARTS
        try:
            super()._load_form_data()
        except RequestEntityTooLarge:
            self._abandon_form()
            message = Message(
                "The form is over the limit of {size} bytes in a field, or of {files} files.",
                size=f"{limits.max_form_bytes:,}",
                files=limits.max_files,
            )
            raise Refusal("limit", message) from None
        except (Refusal, OSError):
            self._abandon_form()
            raise

    def _abandon_form(self) -> None:
        """So that the page which reports the error finds an empty form, not the error again."""
        self.__dict__["form"] = self.__dict__["files"] = self.parameter_storage_class()

    def make_form_data_parser(self) -> Any:
        parser = super().make_form_data_parser()
        parse = parser.parse

        def parse_or_refuse(*args: Any) -> Any:
            try:
                return parse(*args)
            except Refusal:
                raise
            except ValueError as error:
                message = Message("The form is damaged or cut short: {cause}.", cause=error)
                raise Refusal("bad-request", message) from None

        # Werkzeug would swallow both, and hand over an empty form.
        parser.silent = False
        parser.parse = parse_or_refuse  # type: ignore[method-assign, assignment]
        return parser


class _Chunked(LimitedStream):
    """Werkzeug's own stream can end quietly at the limit, and so cut the body short."""

    def __init__(self, stream: IO[bytes], most: int) -> None:
        super().__init__(stream, most + 1, is_max=True)

    def readinto(self, buffer: bytearray) -> int | None:  # type: ignore[override]
        count = super().readinto(buffer)
        if self.is_exhausted:
            raise _too_large(self.limit - 1)
        return count


def _too_large(most: int) -> Refusal:
    message = Message("The request is over the body size limit of {most} bytes.", most=f"{most:,}")
    return Refusal("limit", message)
