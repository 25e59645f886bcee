from memviz.caching import cache_by_size


def test_long_inputs_do_not_fill_the_cache_or_push_short_ones_out():
    calls = []
    note = cache_by_size(longest=3, short=10, long=1)(calls.append)
    for text in ("a", "long", "long", "longer", "long", "a"):
        note(text)
    assert calls == ["a", "long", "longer", "long"]
