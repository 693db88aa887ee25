"""The cut list as a table and as chapters, and a match's heading."""

import csv
import io
from itertools import accumulate, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from matchreel.domain.errors import RequestError
from matchreel.domain.heading import one_line, typed_heading
from matchreel.rendering.exports import CutRow, cut_list_csv, youtube_chapters


def row(at=0.0, seconds=10.0, text="x"):
    return CutRow(at, seconds, text, 5.0, 5.0 + seconds, "3'", "goal", "red", text, text)


@given(st.sampled_from(["=", "+", "-", "@", "\t=", "\r\n@", " =", ""]), st.text(max_size=12))
def test_a_formula_stays_text(start, rest):
    text = one_line(start + rest)
    _, cells = csv.reader(io.StringIO(cut_list_csv([row(text=text)], text).decode("utf-8-sig")))
    assert not any(cell.startswith(("=", "+", "-", "@", "\t", "\r")) for cell in cells)
    assert cells[0] in (text, f"'{text}")


@given(st.lists(st.integers(40, 250), min_size=1, max_size=20))
def test_chapters_keep_to_youtubes_rules_and_name_every_clip(tenths):
    edges = [at / 10 for at in accumulate(tenths, initial=0)]
    lines = youtube_chapters([row(start, end - start) for start, end in pairwise(edges)])
    starts = [60 * int(m) + int(s) for m, s in (line.split()[0].split(":") for line in lines)]
    assert starts[0] == 0
    assert len(lines) == 1 or min(np.diff([*starts, edges[-1]])) > 9.999
    assert "".join(lines).count("Goal") == len(tenths)


@pytest.mark.parametrize("score", ["3-1", " 3 : 1", "3\u20131", "3 1", "03 to 1"])
def test_a_score_is_read_as_people_type_it(score):
    assert typed_heading(" Reds\u200b ", "Blues\n", score).text == "Reds 3\u20131 Blues"


def test_a_score_that_is_none_is_refused():
    with pytest.raises(RequestError, match="3-1"):
        typed_heading("Reds", "Blues", "won")
