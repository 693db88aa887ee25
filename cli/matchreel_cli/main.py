"""The commands. Each is a thin call into the engine, which loads only once it is needed."""

import gc
import io
import json
import signal
import sys
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

import matchreel
from matchreel.domain import timecode
from matchreel.files import check_target, written_whole
from matchreel_cli import screen, upkeep

app = typer.Typer(
    help="Turns a match video into a short reel that is worth forwarding.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
app.add_typer(upkeep.app)

COLLECT_AFTER_OBJECTS = 100_000
"""At Python's usual 700, a tenth of the start-up goes on collecting what the imports keep."""

Sources = Annotated[
    list[str], typer.Argument(metavar="SOURCE...", help="One match's videos: files or links.")
]
SportName = Annotated[
    str | None,
    typer.Option(
        "--sport",
        metavar="NAME",
        help="soccer, tennis or american-football. By default this video's last, or soccer.",
    ),
]
NotesFile = Annotated[
    Path | None,
    typer.Option("--notes", metavar="FILE", help="Match notes: lines, a chat export or CSV."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]


@app.command()
def summarize(
    sources: Sources,
    ask: Annotated[str, typer.Option(help='What you want, such as "60s, attacks first".')] = "",
    reel: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="REEL", help="The MP4 file to write.")
    ] = None,
    cuts: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Write the cut list as JSON. Without -o, render nothing."
        ),
    ] = None,
    notes: NotesFile = None,
    music: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Music to play under the reel.")
    ] = None,
    sport: SportName = None,
) -> None:
    """Make a reel."""
    written = _written(notes)
    if cuts:
        check_target(cuts, [*map(Path, sources), *filter(None, [notes, music])])
        if reel and cuts.resolve() == reel.resolve():
            raise matchreel.MatchreelError("The reel and the cut list need different file names.")
    else:
        reel = reel or _unused_name()
    with screen.showing_progress() as progress:
        cut_list = matchreel.summarize(
            sources,
            ask,
            reel,
            sport=sport,
            notes=written,
            music=music,
            progress=progress,
            tell=screen.say,
        )
    if cuts:
        from matchreel.rendering.exports import cut_list_json

        with written_whole(cuts) as unfinished:
            unfinished.write_text(json.dumps(cut_list_json(cut_list), indent=2) + "\n")
    screen.show_cut_list(cut_list)
    screen.say(f"Wrote {reel or cuts} ({timecode.length(cut_list.seconds)}).")


@app.command()
def plays(
    sources: Sources,
    as_json: AsJson = False,
    timeline: Annotated[
        Path | None, typer.Option(metavar="PNG", help="Draw the match's timeline.")
    ] = None,
    boxes: Annotated[
        Path | None, typer.Option(metavar="MP4", help="Write the video with boxes and directions.")
    ] = None,
    notes: NotesFile = None,
    sport: SportName = None,
) -> None:
    """List the plays of a match."""
    written = _written(notes)
    for target, suffix in ((timeline, ".png"), (boxes, ".mp4")):
        if target:
            check_target(target, list(map(Path, sources)), [suffix])
    told: list[str] = []
    with screen.showing_progress() as progress:
        match = matchreel.find_plays(
            sources, sport=sport, notes=written, progress=progress, tell=told.append
        )
        if timeline:
            from matchreel.rendering.timeline import draw_timeline

            draw_timeline(match, timeline)
        if boxes:
            from matchreel.rendering.annotated import render_annotated

            render_annotated(match, boxes, progress)
    for line in (*told, *(match.warnings if as_json else ())):
        screen.say(line, screen.err if as_json else screen.out)
    if as_json:
        from matchreel.rendering.exports import plays_json

        print(json.dumps(plays_json(match), indent=2))
    else:
        screen.show_plays(match)


@app.command()
def add(
    sources: Annotated[
        list[str], typer.Argument(metavar="SOURCE...", help="One match's files, folders or links.")
    ],
    match: Annotated[
        int | None, typer.Option(metavar="NUMBER", help="Add to this match, not to a new one.")
    ] = None,
    sport: Annotated[
        str | None, typer.Option(metavar="NAME", help="By default, the owner's last.")
    ] = None,
) -> None:
    """Put a match into the club's library, for the page and the bot."""
    from matchreel_cli.adding import add_match

    add_match(sources, match, sport)


@app.command("notes")
def show_notes(file: Path, as_json: AsJson = False, sport: SportName = None) -> None:
    """Show what is understood of some match notes."""
    from matchreel.notes.reader import read_notes
    from matchreel.notes.report import report, sheet_json
    from matchreel.sports import DEFAULT_SPORT, sport_named

    game = sport_named(sport or DEFAULT_SPORT)
    sheet = read_notes(_written(file), game)
    if as_json:
        print(json.dumps(sheet_json(sheet), indent=2))
        return
    for line in report(sheet.usable(), game):
        screen.say(line)


@app.command()
def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The page's port; by default 8501.")
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Open the page to the home network, with a QR code.")
    ] = False,
) -> None:
    """Run the page, a worker and, given MATCHREEL_TELEGRAM_TOKEN, the Telegram bot."""
    from matchreel_cli import serving

    serving.serve(port, lan=lan)


@app.command()
def worker() -> None:
    """Run one more worker."""
    from matchreel_cli import serving

    serving.work()


@app.command()
def link() -> None:
    """Print a new link that signs the owner in to the page."""
    from matchreel_cli import serving

    serving.link()


def _written(notes: Path | None) -> str:
    if notes is None:
        return ""
    from matchreel.notes.files import text_in_file

    return text_in_file(notes) or " "  # an empty file is refused, not passed over


def _unused_name() -> Path:
    """Nobody asked for an earlier reel to be replaced."""
    names = (Path(f"reel-{number}.mp4" if number > 1 else "reel.mp4") for number in count(1))
    return next(name for name in names if not name.exists())


def run() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it tidies up as on Ctrl-C
    gc.set_threshold(COLLECT_AFTER_OBJECTS)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may have letters that the terminal lacks
    try:
        app(prog_name="matchreel")
    except matchreel.MatchreelError as refusal:
        screen.say(str(refusal), screen.err)
        sys.exit(1)
    finally:
        gc.freeze()  # or Python spends a tenth of a second on tidying what is about to go
