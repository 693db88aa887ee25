"""Whistles, cheers and strikes among wind, talk, birds and the next pitch.

    python -m benchmarks.sound

The recordings are real; the replay places them by its event list, so the mix is made up.
"""

import numpy as np
from scipy.signal import resample_poly

from benchmarks.replay import PHONE, script
from matchreel.domain.signals import Sound
from matchreel.signals.sound import sound_of
from matchreel.signals.sound_events import cheers, strikes, whistles
from matchreel.video.samples import SAMPLE_RATE
from simulation.shared import print_table


def main():
    render, events = script("render"), PHONE.events()
    mix = render.soundtrack(render.Match(PHONE.stem, 15, False), np.random.default_rng(0))
    minutes = mix[: len(mix) // (60 * render.RATE) * 60 * render.RATE].reshape(-1, 60 * render.RATE)
    sound = Sound.joined([sound_of(resample_poly(m, SAMPLE_RATE, render.RATE)) for m in minutes])
    events = events[events.time_s.between(2, 60 * len(minutes))]

    def times(*kinds):
        return events.time_s[events.kind.isin(kinds)].to_numpy()

    rows = []
    for name, heard, labels, reach in (
        ("whistle", whistles(sound), times("foul", "kickoff"), 2),
        ("cheer", [c.start for c in cheers(sound) if c.strength > 0.3], times("shot", "goal"), 4),
        ("strike", strikes(sound), times("pass", "shot", "goal", "goal_kick"), 0.2),
    ):
        close = np.abs(np.array(heard)[:, None] - labels) <= reach
        chance = 2 * reach * len(labels) / (60 * len(minutes))
        rates = close.any(axis=1).mean(), close.any(axis=0).mean(), chance
        rows.append((name, len(labels), len(heard), *(f"{rate:.0%}" for rate in rates)))
    print_table(("Sound", "Events", "Heard", "Precision", "Recall", "Precision by chance"), rows)


if __name__ == "__main__":
    main()
