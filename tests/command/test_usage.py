import pytest


def test_help_lists_the_commands_and_their_options(texeleye):
    assert b"  ops " in texeleye("--help").output
    assert b"--markdown" in texeleye("ops", "--help").output
    assert texeleye("help", "ops").output == texeleye("ops", "-h").output


@pytest.mark.parametrize(
    "arguments, words",
    [
        ([], "usage:"),
        (["opz"], "did you mean 'ops'"),
        (["ops", "--markdwn"], "did you mean '--markdown'"),
        (["ops", "--device"], "--device takes NAME"),
        (["ops", "a", "b"], "unexpected argument 'b'"),
        (["ops", "gausian"], "did you mean 'gaussian'"),
        (["ops", "--max-texture-size=1"], "a whole number from 64"),
        (["ops", "--disable", "wings"], "no feature 'wings'"),
    ],
)
def test_wrong_usage_is_explained(texeleye, arguments, words):
    assert words in texeleye(*arguments, status=2).messages


def test_ops_shows_ranges_and_defaults(texeleye):
    page = texeleye("ops", "gaussian").output.decode()
    assert "an odd number from 1 to 255" in page
    assert "default: reflect101" in page
