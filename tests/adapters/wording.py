"""Finding English that an adapter has let past the catalogue."""

from engine.messages import translate
from tests.pseudo import PSEUDO, words_in


def english_in(*texts):
    """Give the words of some messages that are still English in the pseudo-language."""
    assert texts
    assert all(texts)
    return words_in(*translate(texts, PSEUDO))
