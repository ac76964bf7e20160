"""English."""

from nlg.realisers.english.realiser import English

REALISER = English
