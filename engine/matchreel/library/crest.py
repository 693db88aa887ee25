"""The club's crest, which goes beside a reel's title."""

from pathlib import Path
from typing import IO

from PIL import Image, ImageOps

from matchreel.domain import limits
from matchreel.domain.errors import RequestError
from matchreel.files import written_whole
from matchreel.library.database import Library
from matchreel.library.members import check_owner
from matchreel.library.tables import Member

CREST_WH = (256, 256)
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


def crest_of(library: Library) -> Path | None:
    return _path(library) if _path(library).exists() else None


def set_crest(library: Library, picture: IO[bytes] | None, by: Member) -> None:
    """It is drawn anew, which leaves behind where a photo was taken."""
    check_owner(by, "change the crest")
    if picture is None:
        _path(library).unlink(missing_ok=True)
        return
    try:
        with Image.open(picture, formats=FORMATS) as opened:
            if opened.width * opened.height > limits.CREST_PIXELS:
                raise Image.DecompressionBombError
            crest = ImageOps.contain(ImageOps.exif_transpose(opened).convert("RGBA"), CREST_WH)
    except Image.DecompressionBombError as error:
        raise RequestError("That picture is over 30 megapixels, so pick a smaller one.") from error
    except (OSError, ValueError) as error:
        raise RequestError("I cannot read that picture, so pick a PNG or a JPEG.") from error
    crest.info.clear()
    with written_whole(_path(library)) as unfinished:
        crest.save(unfinished, "PNG")


def _path(library: Library) -> Path:
    return library.home / "crest.png"
