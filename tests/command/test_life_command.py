import pytest

GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
GLIDER_IN_THE_MIDDLE = "x = 7, y = 5, rule = B3/S23\n$3bo$4bo$2b3o!\n"

# Pattern, board, and populations by generation. No pattern reaches a dead edge, and the acorn's
# gliders circle their torus without meeting anything.
FACTS = [
    ("glider", "16x16", {0: 5, 4: 5}),
    ("pulsar", "19x19", {0: 48, 1: 56, 2: 72, 3: 48}),
    ("diehard", "64x64", {0: 7, 129: 2, 130: 0}),
    ("gosper-gun", "200x200", {0: 36, 30: 41, 300: 86}),
    ("replicator-b1357", "90x90", {0: 29, 16: 232, 32: 232}),
]
LONG_FACTS = [
    ("r-pentomino", "600x600", {0: 5, 1102: 118, 1103: 116}),
    ("acorn", "2500x500 --wrap", {0: 7, 5205: 635, 5206: 633}),
    ("puffer-train", "1040x1040", {0: 22, 100: 170, 1000: 2734}),
    ("highlife-spaceship", "800x800", {0: 820, 100: 1313, 1000: 1575}),
]


@pytest.fixture
def life(texeleye, tmp_path):
    def run(pattern, *arguments, status=0):
        (tmp_path / "in").write_bytes(pattern.encode())
        return texeleye("life", "in", *arguments, status=status)

    return run


@pytest.mark.parametrize("name, size, populations", FACTS, ids=[fact[0] for fact in FACTS])
def test_populations_are_gollys(texeleye, data, name, size, populations):
    *earlier, last = populations
    every = 1 if last < 400 else earlier[-1]
    path = data / f"life/{name}.rle"
    options = f"--size {size} --steps {last} --every {every}"
    results = texeleye("life", path, *options.split()).results
    found = {result["generation"]: result["population"] for result in results}
    assert {generation: found[generation] for generation in populations} == populations


@pytest.mark.parametrize("fact", LONG_FACTS, ids=lambda fact: fact[0])
def test_long_runs_are_gollys_too(texeleye, data, thorough, fact):
    test_populations_are_gollys(texeleye, data, *fact)


@pytest.mark.parametrize(
    "pattern",
    [
        GLIDER,
        "\ufeff#N Glider\r\n#CXRLE Pos=-1,-1\r\n\r\nX=3,Y=3,RULE=b3/s23\r\nBO$\r\n2\r\nBO$ 3O! bo",
        "#r 23/3\rx = 3,\ty = 3\rbob$2bo$3o$!",
        "!Name: Glider\n!\n.O.\n..O\nOOO\n",
        "\n.*\r\n..* \r\n***\r\n\r\n",
    ],
)
def test_every_spelling_gives_the_same_board(life, tmp_path, pattern):
    results = life(pattern, "--size", "7x5", "--steps", 0, "-o", "out.rle").results
    assert results == [{"generation": 0, "population": 5}]
    assert (tmp_path / "out.rle").read_text() == GLIDER_IN_THE_MIDDLE


@pytest.mark.parametrize(
    "pattern, words",
    [
        ("", "holds no pattern"),
        ("x = 3, y = 3\nbo$2bo", "cut short"),
        ("x = 3, y = 3\n\n4o!", "line 3: a live cell lies outside"),
        ("x = 3, y = 3\n99999999999999$o!", "line 2: a live cell lies outside"),
        ("x = 3, y = 3\nbzo!", "line 2: unexpected 'z'"),
        ("x = 3, y = -3\no!", "line 1: expected a header"),
        ("x = 99999999999, y = 1\no!", "limited to"),
        ("x = 60000, y = 60000\no!", "line 1: "),
        ("x = 1, y = 1, rule = LifeHistory\no!", "'LifeHistory' is not a rule"),
        ("x = 1, y = 1, rule = B3/S23:K9,9*\no!", "not a plane or a torus"),
        ("#Life 1.06\n0 0\n", "save the pattern as RLE"),
        (".O\n.X\n", "line 2: unexpected 'X'"),
        ("x = 9, y = 1\n9o!", "does not fit"),
    ],
)
def test_a_bad_pattern_is_named_and_harms_nothing(life, tmp_path, pattern, words):
    (tmp_path / "out.rle").write_text("old")
    assert words in life(pattern, "--size=8x8", "--steps=1", "-o", "out.rle", status=1).messages
    assert (tmp_path / "out.rle").read_text() == "old"


@pytest.mark.parametrize(
    "arguments",
    ["--steps=1", "--size=8x8", "--size=8x8 --steps=-1", "--size=8x8 --steps=1 --rule=B9"],
)
def test_wrong_usage(life, arguments):
    assert not life(GLIDER, *arguments.split(), status=2).output


@pytest.mark.parametrize("name", ["half.rle", "half.cells", "half.png"])
def test_a_glider_circles_the_torus_across_a_saved_file(life, texeleye, tmp_path, name):
    life(GLIDER, "--size=7x5", "--wrap", "--steps=61", "-o", name)
    texeleye("life", name, "--steps=79", "-o", "end.rle", *["--wrap"] * name.endswith("png"))
    assert (tmp_path / "end.rle").read_text() == GLIDER_IN_THE_MIDDLE.replace("23", "23:T7,5")


def test_the_rule_given_overrides_the_files(life):
    assert life(GLIDER, "--size=8x8", "--steps=1", "--rule=B/S").results[0]["population"] == 0


def test_a_video_has_every_generation(life):
    outcome = life(GLIDER, "--size=8x8", "--steps=4", "-o", "-")
    assert outcome.output.count(b"FRAME") == 5
    assert '{"generation":4,"population":5}' in outcome.messages
