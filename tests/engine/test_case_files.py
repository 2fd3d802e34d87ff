import pytest

from tests.engine.case_files import load_cases, parse_step

CASE = '[[case]]\nname = "x"\nhands = ["R1", "R2"]\n'


@pytest.mark.parametrize(
    "text", [CASE + "trun = 1", CASE + "expect = { trun = 1 }", "trun = 1\n" + CASE]
)
def test_an_unknown_key_is_an_error(tmp_path, text):
    (tmp_path / "typo.toml").write_text(text)
    with pytest.raises(ValueError, match=r"typo\.toml.*trun"):
        load_cases(tmp_path)


def test_a_folder_with_no_cases_is_an_error(tmp_path):
    with pytest.raises(ValueError, match="no cases"):
        load_cases(tmp_path)


@pytest.mark.parametrize("step", ["A drew", "A play", "A play R1 unno", "A draw R1", "A draw !"])
def test_a_misspelt_step_is_an_error(step):
    with pytest.raises(ValueError, match="not a step"):
        parse_step(step)
