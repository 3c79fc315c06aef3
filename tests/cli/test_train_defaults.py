import pytest

from frogai._cli import run
from frogai._nn.weights import load_weights


@pytest.mark.parametrize(
    ("words", "sides"),
    [
        ("bullfrogs", ["01", "012", "0123"]),
        ("bullfrogs --players 3", ["012"]),
        ("bullfrogs --components not-for-four.toml", ["01", "012"]),
        ("cosmic-frog", ["012", "0123", "01234", "012345", "0101", "012012"]),
        ("cosmic-frog --option teams=0,0,1,1", ["0011"]),
    ],
)
def test_trained_weights_go_on_with_every_table_that_they_knew(words, sides, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    deck = "deck = [{ actions = 2, spaces = 5, points = 5, copies = 10 }]"
    (tmp_path / "not-for-four.toml").write_text(deck)
    flags = f"{words} --start shipped --rounds 1 --positions 100 --threads 1"
    assert run(["train", *flags.split(), "--out", str(tmp_path)]) == 0
    games = load_weights(*tmp_path.glob("*.weights")).games
    assert ["".join(map(str, game.sides)) for game in games] == sides
