"""Blackjack's own drills, in the order that they are learnt."""

from casino_trainer.games.blackjack.card_quizzes import DealersHand, HandSignals, HandTotals
from casino_trainer.games.blackjack.money_quizzes import Halves, PayBlackjack
from casino_trainer.games.blackjack.shoe_quiz import ShoeRulings

QUIZZES = (HandTotals(), DealersHand(), HandSignals(), PayBlackjack(), Halves(), ShoeRulings())
