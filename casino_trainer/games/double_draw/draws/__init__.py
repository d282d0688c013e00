"""Solves Double Draw Poker. docs/analyzer.md gives the method; read the files in this order.

pays, holds             how a round can end, and the choices at the first draw
multisets, deck_views   sets of cards as numbers, and what each four-card hold can become
second_draw_order       a way of playing the second draw
first_draw, second_draw advice on one hand
starting_hands, sweep, whole_game   the same for every hand at once
card_lines, card_reading, card_drafts, card_making   the strategy cards

A comment such as `[hand, place] -> type` gives an array's axes and then its values. They are:

type        a card, as far as a view of the deck tells cards apart: 14 plain types, or 27 suited ones
set         a multiset of types, numbered among those of its size; a `hand` has five cards and a `four` has four
hold        the cards kept at the first draw, and `discards` the cards thrown, which are then dead
place       0 to 4, within a hand that is sorted by type
inside      of a suited set: all in the suit, jokers counted. Any other card is `outside`
start       one of the 152,646 starting hands that differ by more than the names of their suits
choice      a first draw: an index into `holds.THROWS`, or `holds.FOLDING`
ending      an index into `pays.ENDINGS`
outs code   a play at the second draw, numbered by how many cards are left that give each ending
priority    an outs code's place in a `SecondDrawOrder`. Of the plays open to a hand, the highest is made
limb        32 bits of a whole number that is too long for a float, the lowest bits first
"""
