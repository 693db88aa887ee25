"""The club's crest, and stills and previews of its videos, which are made on first use."""

from collections.abc import Callable
from pathlib import Path
from typing import IO

from PIL import Image, ImageOps
from sqlalchemy import select

from matchreel.club.scope import Scope
from matchreel.club.values import ClubMatch, Member, check_coach, check_owner
from matchreel.domain import limits
from matchreel.domain.errors import RequestError, VideoError
from matchreel.domain.footage import Span
from matchreel.domain.kit import team_in
from matchreel.domain.source import Source
from matchreel.files import written_whole
from matchreel.library.database import Library
from matchreel.library.deletion import remove_deleted_files
from matchreel.library.editor import Editor
from matchreel.library.tables import MatchRow, VideoRow
from matchreel.library.teams import crest_of, crest_path, withdrawn_spans
from matchreel.library.videos import stored_source
from matchreel.rendering.previews import (
    THUMBNAIL_WH,
    draw_still,
    draw_teams,
    render_excerpt,
)

STRETCH_SECONDS, LONGEST_EXCERPT_SECONDS = 8, 60
"""Short enough to be made while someone waits."""
CREST_WH, FRAME_WH = (256, 256), (960, 960)
CREST_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


class Pictures:
    stretch_seconds = STRETCH_SECONDS

    def __init__(self, library: Library, scope: Scope) -> None:
        self._library, self._scope = library, scope

    def still(self, fingerprint: str, second: int, within: tuple[int, int] = THUMBNAIL_WH) -> Path:
        def draw(source: Source, target: Path) -> None:
            draw_still(source, second, within, target)

        return self._preview(
            Span(fingerprint, second, second + 0.1), f"{second}-{within[0]}.jpg", draw
        )

    def frame(self, fingerprint: str, second: int) -> Path:
        """A still that can fill a phone's width."""
        return self.still(fingerprint, second, FRAME_WH)

    def stretch(self, fingerprint: str, number: int) -> Path:
        """A few seconds of a video, in a form that any phone plays."""
        return self.excerpt(fingerprint, number * STRETCH_SECONDS, (number + 1) * STRETCH_SECONDS)

    def excerpt(self, fingerprint: str, start: int, end: int) -> Path:
        end = min(max(end, start + 1), start + LONGEST_EXCERPT_SECONDS)

        def render(source: Source, target: Path) -> None:
            render_excerpt(source, start, end, target)

        return self._preview(Span(fingerprint, start, end), f"{start}-{end}.mp4", render)

    def teams(self, member: Member, match: ClubMatch) -> tuple[list[str], str | None]:
        """The colours of a match's two teams, and the one that this member has called theirs."""
        fixture = Editor.for_member(self._library, member.id, [match.id], match.sport).latest()
        teams, known = fixture.match.teams, fixture.known.our_colour
        ours = team_in(known, teams) if known and teams else None
        return [team.name for team in teams], ours.name if ours else None

    def teams_picture(self, member: Member, match: ClubMatch) -> Path:
        found = Editor.for_member(self._library, member.id, [match.id], match.sport).latest().match
        parts = found.footage.parts
        name = f"teams-{len(parts)}-{len(found.withdrawn)}.jpg"
        return self._preview(
            Span(parts[0].fingerprint, 0, 0), name, lambda _, to: draw_teams(found, to)
        )

    def crest(self, team_id: int | None = None) -> Path | None:
        """A team's, or else the club's."""
        return crest_of(self._library, team_id)

    def set_crest(
        self, member: Member, picture: IO[bytes] | None, team_id: int | None = None
    ) -> None:
        """It is drawn anew, which leaves behind where a photo was taken."""
        if team_id:
            check_coach(member, team_id, "change the crest")
        else:
            check_owner(member, "change the crest")
        path = crest_path(self._library, team_id)
        if picture is None:
            path.unlink(missing_ok=True)
            return
        try:
            with Image.open(picture, formats=CREST_FORMATS) as opened:
                if opened.width * opened.height > limits.CREST_PIXELS:
                    raise Image.DecompressionBombError
                crest = ImageOps.contain(ImageOps.exif_transpose(opened).convert("RGBA"), CREST_WH)
        except Image.DecompressionBombError as error:
            limit = f"{limits.CREST_PIXELS // 10**6} megapixels"
            raise RequestError(f"That picture is over {limit}, so pick a smaller one.") from error
        except (OSError, ValueError) as error:
            raise RequestError("I cannot read that picture, so pick a PNG or a JPEG.") from error
        crest.info.clear()
        with written_whole(path) as unfinished:
            crest.save(unfinished, "PNG")

    def _may_see(self, span: Span) -> bool:
        """Only a coach sees what has been taken down."""
        holders = select(MatchRow.team_id).join(VideoRow).filter_by(fingerprint=span.fingerprint)
        with self._library.session() as session:
            teams = session.scalars(holders.where(self._scope.matches)).all()
            withdrawn = any(map(span.overlaps, withdrawn_spans(session)))
        return any(not withdrawn or self._scope.oversees(team_id) for team_id in teams)

    def _preview(self, span: Span, name: str, make: Callable[[Source, Path], None]) -> Path:
        fingerprint = span.fingerprint
        visible = fingerprint.isalnum() and self._may_see(span)
        source = stored_source(self._library, fingerprint) if visible else None
        if source is None or span.start >= source.seconds:
            raise VideoError("That part of the video is not here.")
        if not (path := self._library.previews_folder(fingerprint) / name).exists():
            make(source, path)
            remove_deleted_files(self._library)  # the match may have been deleted meanwhile
        return path
