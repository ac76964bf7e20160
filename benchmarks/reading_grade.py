"""The Flesch-Kincaid grade of a text's sentences. Headings, addresses and tables are no sentences, so are left out."""

import re


def grade_of(text):
    """
    >>> round(grade_of("Heading\\n\\nThe cat sat on the mat."), 2)
    -1.45
    """
    prose = [re.sub(r"^(?:- |\d+\. )", "", line) for line in text.splitlines() if line.endswith((".", ":"))]
    sentences = [sentence for line in prose for sentence in re.split(r"(?<=[.?!]) ", line)]
    words = [word for sentence in sentences for word in sentence.split()]
    return 0.39 * len(words) / len(sentences) + 11.8 * sum(map(syllables, words)) / len(words) - 15.59


def syllables(word):
    """Groups of vowels, less a silent ending. A number has one for each digit."""
    letters = re.sub(r"[^a-z]", "", word.lower())
    spoken = re.sub(r"(?<=[^aeiouyl])e$|(?<=[^aeiouytd])ed$", "", letters)
    return max(1, len(re.findall(r"[aeiouy]+", spoken)) + sum(map(str.isdigit, word)))
