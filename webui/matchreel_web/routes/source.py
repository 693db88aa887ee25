"""The code that is running, with any changes that the club has made, as the AGPL asks."""

import io
import zipfile
from functools import cache
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

PACKAGES = ("matchreel", "matchreel_bot", "matchreel_web", "matchreel_cli")
SUFFIXES = (
    ".py",
    ".js",
    ".css",
    ".html",
    ".svg",
    ".txt",
    ".json",
    ".onnx",
    ".npz",
    ".toml",
    ".LICENSE",
)


@cache
def _archive() -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for package in PACKAGES:
            folder = Path(str(files(package)))
            for path in sorted(folder.rglob("*")):
                if path.suffix in SUFFIXES:
                    archive.write(path, path.relative_to(folder.parent))
        for name in ("METADATA", "licenses/LICENSE"):  # the first lists what to install
            archive.writestr(Path(name).name, distribution("matchreel").read_text(name) or "")
    return packed.getvalue()


def source(_request: Request) -> Response:
    saving = {"Content-Disposition": 'attachment; filename="matchreel-source.zip"'}
    return Response(_archive(), 200, saving, "application/zip")


ROUTES = [Route("/source.zip", source)]
