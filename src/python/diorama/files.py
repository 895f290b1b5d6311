"""The JSON files that the package writes, each of which names its format and its version."""

import json
import os
from pathlib import Path

from diorama._native import Error
from diorama.values import Record

VERSION = 1


def write_whole(file: Path, content: bytes) -> None:
    """Writes a file so that it is never seen, or left, half written."""
    partial = file.with_name(f".{file.name}.{os.getpid()}.part")
    try:
        partial.write_bytes(content)
        partial.replace(file)
    except OSError as error:
        raise Error(f"{file}: cannot be written: {error.strerror}") from None
    finally:
        partial.unlink(missing_ok=True)


def read_record(file: Path, kind: str) -> Record:
    try:
        record = json.loads(file.read_bytes())
    except OSError as error:
        raise Error(f"{file}: cannot be read: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise Error(f"{file}: is not JSON: {error}") from None
    if not isinstance(record, dict) or record.get("format") != kind:
        raise Error(f'{file}: format: needs to be "{kind}"')
    if record.get("version") != VERSION:
        raise Error(f"{file}: version: this Diorama reads {VERSION}, not {record.get('version')!r}")
    return record


def write_record(file: Path, kind: str, members: Record) -> None:
    """Replaces only an empty file, or a file of the same kind."""
    if file.is_file() and file.stat().st_size > 0:
        try:
            read_record(file, kind)
        except Error:
            raise Error(f"{file}: holds something else than {kind}, so it was kept") from None
    record = {"format": kind, "version": VERSION, **members}
    write_whole(file.resolve(), json.dumps(record, indent=1, ensure_ascii=False).encode() + b"\n")
