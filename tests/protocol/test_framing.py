import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from uno_protocol.framing import HEADER, FrameReader
from uno_protocol.refusals import Refusal


@given(st.lists(st.binary(max_size=20), max_size=6), st.sets(st.integers(0, 150)))
def test_frames_split_or_joined_anywhere_decode_alike(bodies, cuts):
    stream = b"".join(HEADER.pack(len(body)) + body for body in bodies)
    reader = FrameReader(20)
    chunks = [stream[start:end] for start, end in itertools.pairwise([0, *sorted(cuts), None])]
    assert [body for chunk in chunks for body in reader.feed(chunk)] == bodies


def test_a_frame_comes_out_with_its_last_byte():
    reader = FrameReader(3)
    assert [list(reader.feed(bytes([byte]))) for byte in b"\0\0\0\3abc"] == [[]] * 6 + [[b"abc"]]


def test_a_length_over_the_limit_is_refused_before_its_body_and_after_earlier_frames():
    bodies = FrameReader(3).feed(b"\0\0\0\3abc\0\0\0\4")
    assert next(bodies) == b"abc"
    with pytest.raises(Refusal, match="at most 3 bytes"):
        next(bodies)
