"""The sports. Each is a folder whose `SPORT` names its kinds and turns signals into plays."""

import importlib
import pkgutil

from engine.domain.errors import RequestError
from engine.domain.match import Sport


def sport_named(name: str) -> Sport:
    folders = {
        module.name.replace("_", "-"): module.name for module in pkgutil.iter_modules(__path__)
    }
    folder = folders.get("-".join(name.casefold().replace("_", " ").split()))
    if folder is None:
        raise RequestError(f'I do not know the sport "{name}"; choose from: {", ".join(folders)}.')
    sport: Sport = importlib.import_module(f"{__name__}.{folder}").SPORT
    return sport
