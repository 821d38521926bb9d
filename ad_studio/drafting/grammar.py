"""Parts of speech for any English line, from lemminflect's dictionary. No torch: the window uses it too."""

from functools import lru_cache

from ad_studio.core.english import ARTICLES, LINKS
from ad_studio.drafting.style import main_verb

_PLURAL_PRONOUNS = {"they", "both", "people"}


@lru_cache(maxsize=20_000)
def can_be(word: str, part: str) -> bool:
    """`part` is NOUN, VERB, ADJ or ADV."""
    from lemminflect import getAllLemmas

    return part in getAllLemmas(word.lower().strip(",.;:!?"))


def verb_of(words: list[str]) -> int | None:
    """The index of a line's main verb, in the simple present."""
    lower = [word.lower().strip(",.;:!?") for word in words]
    known = main_verb(lower)
    for at in range(1, known[0] if known else len(words)):
        follows_subject = lower[at - 1] not in ARTICLES | LINKS | {"and", "of"} and not words[at - 1].endswith("'s")
        agrees = lower[at].endswith("s") != (lower[at - 1] in _PLURAL_PRONOUNS)
        # "Two tall trees" is not a clause, but a name or a pronoun is always a whole subject.
        is_named = lower[at - 1] in ("he", "she", "they") or (
            words[at - 1].istitle() and not can_be(words[at - 1], "ADJ")
        )
        if lower[at] in ("is", "are", "has", "have") and not "".join(lower[at + 1 : at + 2]).endswith("ing"):
            return at
        takes_object = "".join(lower[at + 1 : at + 2]) in ARTICLES
        # In "a horse gallops past", what follows the article is the subject, unless it could be an adjective.
        after_noun = at > 1 and lower[at - 2] in ARTICLES and not can_be(lower[at - 1], "ADJ") and not known
        if follows_subject and agrees and can_be(lower[at], "VERB") and (is_named or takes_object or after_noun):
            return at
    return known and known[0]
