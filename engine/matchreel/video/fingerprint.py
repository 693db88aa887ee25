"""Recognises a file again, under any name, without reading all of it."""

import hashlib
from pathlib import Path

SAMPLES = 64
SAMPLE_BYTES = 64 * 1024


def fingerprint(path: Path) -> str:
    """A hash of the size and of evenly spread samples, the first and last bytes among them."""
    size = path.stat().st_size
    digest = hashlib.sha256(str(size).encode())
    with path.open("rb") as file:
        for index in range(SAMPLES):
            file.seek(max(0, size - SAMPLE_BYTES) * index // (SAMPLES - 1))
            digest.update(file.read(SAMPLE_BYTES))
    return digest.hexdigest()[:32]
