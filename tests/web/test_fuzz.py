from tests.web.fuzz import episode


async def test_mangled_taps_and_requests_harm_nothing(tmp_path):
    tally = await episode(0, tmp_path, inputs=150)
    assert tally["requests"] and tally["taps at a table"]
