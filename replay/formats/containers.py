"""The plain files inside an upload: gzip, zip and tar, one inside another."""

import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO, Any, Final, NamedTuple

from replay.limits import Limits
from scoring.errors import InputError
from scoring.messages import Message

CHUNK: Final = 1 << 18
_ZIP_MARKS: Final = (b"PK\x03\x04", b"PK\x05\x06")
_LITTER: Final = frozenset(("__macosx", "thumbs.db", "desktop.ini", "icon\r"))
_DAMAGE: Final = (
    OSError,
    EOFError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    tarfile.TarError,
    UnicodeError,
    NotImplementedError,
    OverflowError,
)


class Member(NamedTuple):
    name: str | None
    chunks: Iterator[bytes]
    """Raises `InputError` where the bytes stop short."""


def is_litter(path: str) -> bool:
    """Whether a file manager or another tool, and not a person, put this file here."""
    parts = PurePosixPath(path.replace("\\", "/")).parts
    return any(part.lower() in _LITTER or (part[0] == "." and part != "..") for part in parts)


class Unpacker:
    """Keeps the counts of one upload against the limits."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._inflated = 0
        self._entries = 0

    def members(
        self, stream: IO[bytes] | Any, name: str | None, depth: int = 0
    ) -> Iterator[Member]:
        """A file that cannot be unpacked is a member whose chunks raise."""
        try:
            chunks = self._chunks(stream, inflating=depth > 0)
            head = next(chunks, b"")
            whole = chain((head,), chunks)
            is_gzip, is_zip = head.startswith(b"\x1f\x8b"), head.startswith(_ZIP_MARKS)
            if not (is_gzip or is_zip or head[257:263] in (b"ustar\0", b"ustar ")):
                yield Member(name, whole)
            elif depth >= self._limits.archive_nesting:
                raise self._limits.refusal("archive_nesting")
            elif is_gzip:
                yield from self.members(gzip.GzipFile(fileobj=_joined(whole)), name, depth + 1)
            elif is_zip:
                yield from self._zip_members(whole, name, depth + 1)
            else:
                yield from self._tar_members(whole, name, depth + 1)
        except (*_DAMAGE, ValueError) as error:
            yield Member(name, _failing(error))

    def _chunks(self, stream: Any, inflating: bool) -> Iterator[bytes]:
        """Chunks of one size, so that a pipe is split exactly as a file is."""
        # `read1` hands over what precedes the damage in a cut archive, where `read` drops it.
        read = stream.read1 if inflating else stream.read
        held = bytearray()
        try:
            while data := read(CHUNK - len(held)):
                self._inflated += len(data) * inflating
                if self._inflated > self._limits.inflated_size:
                    raise self._limits.refusal("inflated_size")
                held += data
                if len(held) == CHUNK:
                    yield bytes(held)
                    held = bytearray()
        except _DAMAGE as error:
            if not inflating:
                raise
            if held:
                yield bytes(held)
            raise _damaged(error) from None
        if held:
            yield bytes(held)

    def _zip_members(
        self, chunks: Iterator[bytes], name: str | None, depth: int
    ) -> Iterator[Member]:
        with ExitStack() as stack:
            spool = stack.enter_context(SpooledTemporaryFile(16 * CHUNK))
            for chunk in chunks:
                spool.write(chunk)
            archive = stack.enter_context(zipfile.ZipFile(spool))
            self._count(len(archive.infolist()))
            files = [
                entry
                for entry in archive.infolist()
                if entry.filename and not entry.is_dir() and not is_litter(entry.filename)
            ]
            if self._inflated + sum(file.file_size for file in files) > self._limits.inflated_size:
                raise self._limits.refusal("inflated_size")
            if not files:
                raise _no_files()
            for file in files:
                yield from self._zip_entry(archive, file, _inside(name, _zip_name(file)), depth)
                if self._spent:
                    return

    def _zip_entry(
        self, archive: zipfile.ZipFile, file: zipfile.ZipInfo, name: str, depth: int
    ) -> Iterator[Member]:
        try:
            if file.flag_bits & 1:
                message = Message("The file has a password. Pack it again without one.")
                raise InputError(message, code="bad-archive")
            with archive.open(file) as stream:
                yield from self.members(stream, name, depth)
        except (*_DAMAGE, ValueError) as error:
            yield Member(name, _failing(error))

    def _tar_members(
        self, chunks: Iterator[bytes], name: str | None, depth: int
    ) -> Iterator[Member]:
        found = False
        with tarfile.open(fileobj=_joined(chunks), mode="r|", errors="replace") as archive:
            for file in archive:
                self._count(1)
                if file.isfile() and not is_litter(file.name):
                    found = True
                    stream = archive.extractfile(file)
                    yield from self.members(stream, _inside(name, file.name), depth)
                if self._spent:
                    return
        if not found:
            raise _no_files()

    def _count(self, entries: int) -> None:
        self._entries += entries
        if self._entries > self._limits.archive_entries:
            raise self._limits.refusal("archive_entries")

    @property
    def _spent(self) -> bool:
        limits = self._limits
        return self._inflated > limits.inflated_size or self._entries > limits.archive_entries


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._current = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if count := self._current.readinto(buffer):
            return count
        self._current = io.BytesIO(next(self._chunks, b""))
        return self._current.readinto(buffer)


def _joined(chunks: Iterator[bytes]) -> IO[bytes]:
    return io.BufferedReader(_Chunks(chunks))


def _zip_name(file: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names, and Chinese Windows GBK ones, without saying so."""
    if not file.flag_bits & 0x800:
        for encoding in ("utf-8", "gb18030"):
            try:
                return file.filename.encode("cp437").decode(encoding)
            except UnicodeError:
                continue
    return file.filename


def _inside(archive: str | None, name: str) -> str:
    return f"{archive}/{name[-255:]}" if archive else name[-255:]


def _no_files() -> InputError:
    return InputError(Message("The archive holds no files."), code="empty")


def _damaged(error: Exception) -> InputError:
    message = Message("The file is damaged or cut short: {cause}.", cause=str(error)[:120])
    return InputError(message, code="bad-archive")


def _failing(error: Exception) -> Iterator[bytes]:
    yield from ()
    raise error if isinstance(error, InputError) else _damaged(error)
