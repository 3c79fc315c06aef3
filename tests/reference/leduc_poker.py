from tests.reference import CHANCE

RANKS = ["jack", "queen", "king"]


class Reference:
    def __init__(self, setup):
        self.cards = []
        self.rounds = [[], []]
        self.shown = 0

    @property
    def round(self):
        return self.rounds[len(self.cards) == 3]

    @property
    def player(self):
        if "fold" in self.round or self.shown == 2:
            return None
        closed = len(self.round) > 1 and self.round[-1] == "call"
        return CHANCE if closed or len(self.cards) < 2 else len(self.round) % 2

    def moves(self):
        raises = self.round.count("raise")
        return ["fold"] * (raises > 0) + ["call"] + ["raise"] * (raises < 2)

    def outcomes(self):
        if len(self.cards) == 3:
            return [(f"show {self.cards[self.shown]}", 1)]
        left = {rank: 2 - self.cards.count(rank) for rank in RANKS}
        return [(f"deal {rank}", copies) for rank, copies in left.items() if copies]

    def apply(self, move):
        if move.startswith("deal"):
            self.cards.append(move.split()[1])
        elif move.startswith("show"):
            self.shown += 1
        else:
            self.round.append(move)

    def position(self):
        return {
            "cards": [f"LEDUC_POKER_CARD_{card.upper()}" for card in self.cards],
            "bets": [f"LEDUC_POKER_BET_{bet.upper()}" for bets in self.rounds for bet in bets],
            "shown": self.shown,
        }

    def scores(self):
        if self.player is not None:
            return [0, 0]
        stake = 1 + 2 * self.rounds[0].count("raise") + 4 * self.rounds[1].count("raise")
        if "fold" in self.round:
            stake -= 4 if self.rounds[1] else 2
            winner = len(self.round) % 2
        else:
            hands = [(card == self.cards[2], RANKS.index(card)) for card in self.cards[:2]]
            stake *= hands[0] != hands[1]
            winner = hands.index(max(hands))
        return [-stake, stake] if winner else [stake, -stake]

    payoffs = scores
