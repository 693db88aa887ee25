"""Stops a program that the engine has started, as a computer short of memory would."""

import subprocess
import time


def signalling(monkeypatch, argument, signal):
    """A progress callback that, a fifth of the way in, signals what was run with `argument`."""
    started = []

    class Recorded(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            started.append(self)

    def progress(_activity, share):
        while share > 0.2 and started:
            if argument in (process := started.pop()).args:
                process.send_signal(signal)
                time.sleep(0.7)  # FFmpeg looks for a request to stop twice a second

    monkeypatch.setattr(subprocess, "Popen", Recorded)
    return progress
