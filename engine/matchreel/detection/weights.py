"""Fetches the official YOLO11n weights on first use."""

import logging
import os
from pathlib import Path

from matchreel.files import written_whole

REPOSITORY = "Ultralytics/YOLO11"
FILE_NAME = "yolo11n.pt"

log = logging.getLogger(__name__)


def official_weights(home: Path) -> Path | None:
    """The stored weights, downloaded if need be; None when they cannot be had."""
    stored = home / "models" / FILE_NAME
    if stored.exists():
        return stored
    os.environ.update(
        HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_PROGRESS_BARS="1", HF_HUB_VERBOSITY="error"
    )
    from huggingface_hub import hf_hub_download

    try:
        with written_whole(stored) as unfinished:
            fetched = hf_hub_download(
                REPOSITORY,
                FILE_NAME,
                local_dir=unfinished.parent,
                token=False,
                endpoint=os.environ.get("HF_ENDPOINT"),
            )
            from matchreel.detection.checkpoint import load

            load(Path(fetched), home)  # a hotel's sign-in page downloads just as well
            Path(fetched).replace(unfinished)
    except Exception:  # whatever the reason, the match is analysed without them
        log.debug("The weights could not be downloaded.", exc_info=True)
        return None
    return stored
