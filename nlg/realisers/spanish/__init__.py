"""Spanish."""

from nlg.realisers.spanish.realiser import Spanish

REALISER = Spanish
