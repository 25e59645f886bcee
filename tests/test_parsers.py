from random import Random

import pytest
from parsers import PARSERS, accepted, sound


def mutated(data, pieces, rng):
    data = bytearray(data)
    for _ in range(rng.choice((1, 1, 2, 5))):
        start = rng.randrange(len(data) + 1)
        piece = rng.choice((b"", data[rng.randrange(len(data) + 1) :][:12], *(one.encode() for one in pieces)))
        data[start : start + rng.choice((0, 1, len(piece), 8))] = piece
    return bytes(data)


@pytest.mark.parametrize("parser", PARSERS, ids=lambda parser: parser.__name__)
def test_a_damaged_input_is_read_soundly_or_refused(parser):
    rng = Random(parser.__name__)
    assert accepted(parser, sound(parser))
    outcomes = {accepted(parser, mutated(sound(parser), PARSERS[parser][1], rng)) for _ in range(200)}
    assert outcomes == {True, False}
