import pytest

from matchreel.detection.checkpoint import ultralytics_yolo


@pytest.fixture(scope="session")
def untrained(tmp_path_factory):
    """A real YOLO11n with untrained weights."""
    folder = tmp_path_factory.mktemp("checkpoint")
    yolo = ultralytics_yolo(folder)("yolo11n.yaml")
    yolo.model.names = {index: "person" if index == 0 else f"thing {index}" for index in range(80)}
    yolo.save(folder / "untrained.pt")
    return folder / "untrained.pt"
