from tests.reference import CHANCE


class Reference:
    def __init__(self, setup):
        self.target = setup["options"]["target"]
        self.horizon = setup["options"]["horizon"]
        self.banked = [0, 0]
        self.turn = self.turn_total = self.decisions = 0
        self.rolling = False

    @property
    def player(self):
        if max(self.banked) >= self.target or self.decisions == self.horizon:
            return None
        return CHANCE if self.rolling else self.turn

    def moves(self):
        enough = self.banked[self.turn] + self.turn_total >= self.target
        return ["hold"] if enough else ["roll", "hold"]

    def outcomes(self):
        return [(face, 1) for face in range(1, 7)]

    def apply(self, move):
        self.rolling = move == "roll"
        if move in ("roll", "hold"):
            self.decisions += 1
        else:
            self.turn_total += move
        if move == "hold":
            self.banked[self.turn] += self.turn_total
        if move in ("hold", 1):
            self.turn, self.turn_total = 1 - self.turn, 0

    def position(self):
        fields = ("turn", "rolling", "turn_total", "decisions")
        return {"scores": self.banked, **{name: getattr(self, name) for name in fields}}

    def scores(self):
        return self.banked

    def payoffs(self):
        won = [score >= self.target for score in self.banked]
        return [float(seat_won) for seat_won in won] if any(won) else [0.5, 0.5]
