"""Keeps what a probe found, since a match may have a hundred files and a season more."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from pydantic import ConfigDict, TypeAdapter, ValidationError

from matchreel.domain.errors import SetupError
from matchreel.domain.source import Source
from matchreel.files import written_whole
from matchreel.video.probe import probe

# In a tuple, since pydantic takes no settings for a plain dataclass.
JSON = TypeAdapter(tuple[Source], config=ConfigDict(ser_json_bytes="hex", val_json_bytes="hex"))


def probe_once(path: Path, folder: Path) -> Source:
    """`folder` is this content's own. The record has a tiny picture, so it must go with it."""
    with suppress(OSError, ValidationError):
        return replace(JSON.validate_json(_record(path, folder).read_bytes())[0], path=path)
    keep_probed(source := probe(path), folder)
    return source


def keep_probed(source: Source, folder: Path) -> None:
    with suppress(SetupError, ValueError), written_whole(_record(source.path, folder)) as record:
        record.write_bytes(JSON.dump_json((replace(source, path=Path()),)))


def _record(path: Path, folder: Path) -> Path:
    status = path.stat()
    version = ascii((_code_hash(), path.name, status.st_size, status.st_mtime_ns))
    return folder / f"probe-{hashlib.sha256(version.encode()).hexdigest()[:16]}.json"


@cache
def _code_hash() -> str:
    code = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in code)).hexdigest()
