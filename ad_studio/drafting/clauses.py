"""A model's caption as a clause in AD's style, whose phrases can be kept or dropped one by one."""

import re
from typing import NamedTuple

from ad_studio.core.checks import HEDGES
from ad_studio.core.english import ARTICLES, LINKS, sentence
from ad_studio.drafting.grammar import can_be, verb_of
from ad_studio.drafting.style import main_verb

PEOPLE = {"man", "woman", "boy", "girl", "person", "child", "lady", "soldier", "teenager", "figure", "individual"}
ANIMALS = {
    *("cat", "dog", "puppy", "kitten", "rabbit", "bunny", "bear", "fox", "wolf", "squirrel", "mouse", "rat", "pig"),
    *("horse", "donkey", "cow", "sheep", "goat", "deer", "elephant", "monkey", "gorilla", "lion", "tiger", "raccoon"),
    *("hamster", "chipmunk", "kangaroo", "koala", "panda", "lizard", "frog", "dinosaur", "bat", "animal", "creature"),
}
KINDS = (("a person", PEOPLE), ("an animal", ANIMALS))

_LEAD_IN = re.compile(
    r"^(?:(?:in )?(?:this|the) (?:\w+ ){0,1}\w+(?: shows| depicts| showcases| features| captures|,)|"
    r"there (?:is|are)|the interior of|"
    r"(?:an?|the) (?:[\w,-]+ ){0,3}(?:view|close-up|shot|scene|animation|image|picture|illustration|depiction|footage|"
    r"rendering) (?:of|with|shows)) ",
    re.IGNORECASE,
)
# Judgements, and words about the film and not its story.
_FLUFF = re.compile(
    r"\b(?:serene|tranquil|peaceful|picturesque|beautiful|cute|vibrant|lush|bustling|majestic|whimsical|intricate|"
    r"anthropomorphic|animated|cartoon|cartoonish|3D|CGI|stylized|blurred|blurry|seen|shown|depicted)(?:,| and)? "
    r"|bunny (?=rabbit)| in the (?:background|foreground|center)",
    re.IGNORECASE,
)
_NOT_SEEN = re.compile(
    r"\b(?:image|photo|picture|camera|viewer|audience|game|movie|film|scene|named|text|background|screen|title|logo|"
    r"credits|footage|view|shows|depicts|seemingly|something|setting|description|characters|including)\b|"
    r", (?:one|each|both)\b|[\"\d]"
)
_UNSOUND = re.compile(
    r"\b(?:is|are)\b|\b(\w+) and (?:an? )?\1\b|\ban? (?:large|small)\W*$|"
    r"^An? (\w+) (?:\w+ ){0,3}(?:with|like) an? (?:\w+ )?\2\W*$"  # "a fox looks like a fox"
)
_STRAY_COMMA = re.compile(r", (?=\S+$)")  # "a large, rabbit", once its other adjective is gone
_WITH = re.compile(r"(an? (?:[\w,-]+ ){0,3}(\w+)),? with (?:(?:(?! in ).)* and )?", re.IGNORECASE)
_ENDS = re.compile(r" (?:while|which|that|as if|to (?!the |an? |his |her |its |each |it\b|them\b))\b")
_IS_THERE = re.compile(r",? (?:is|are) (?:set )?(?=(?:in|on|inside|against|among|beside) )")
_AS_ACTIVE = {
    "perched": "perching",
    "gathered": "gathering",
    "seated": "sitting",
    "laying": "lying",
    "featuring": "with",
}
_OPENERS = {"wearing", "holding", "surrounded", "filled", "covered", "dressed", "dotted", "illuminated", "made"}
_PARTICLES = {"out", "up", "down"}


class Clause(NamedTuple):
    subject: str
    about_subject: tuple[str, ...]  # "in a red coat"
    action: str  # the verb with its object or first phrase; empty for a bare "A snowy ridge"
    circumstances: tuple[str, ...]  # "at night"

    def __str__(self) -> str:
        return sentence(" ".join((self.subject, *self.about_subject, self.action, *self.circumstances)))


def parse(caption: str) -> Clause | None:
    """None if no line of description can be made from it."""
    finished = caption.endswith(".") or (caption.endswith(",") and is_whole(caption))
    text = _IS_THERE.sub(" ", _FLUFF.sub("", _LEAD_IN.sub("", caption.rstrip("."))))
    words, verb = _with_present_verb(_without_setting(_words(text)))
    # A comma between two adjectives, or in a list of subjects, does not end the clause.
    stop = next((at + 1 for at in range(verb or 1, len(words)) if _closes(words, at)), len(words))
    head = _ENDS.split(" ".join(words[:stop]).rstrip(","))[0].split()
    finished = finished or len(head) < len(words)
    subject = _phrases(head[:verb])
    action = _phrases(head[verb:]) if verb else []
    # "Stands" needs its "in a field", and "peeks out" its "from behind a rock".
    if len(action) > 1 and set(action[0].split()[1:]) <= _PARTICLES and not action[1].startswith("and "):
        action[:2] = [" ".join(action[:2])]
    if subject and not finished:
        (action or subject).pop()
    if not subject or (verb and not action) or (not verb and subject[0].endswith("ed")):
        return None
    subject, action = ([_STRAY_COMMA.sub(" ", phrase) for phrase in part] for part in (subject, action))
    clause = Clause(subject[0], tuple(subject[1:]), "".join(action[:1]), tuple(action[1:]))
    text = str(clause._replace(circumstances=()))
    return clause if is_plain(text) and len(text.split()) > 1 else None


def is_whole(opening: str) -> bool:
    """Whether `parse` would drop whatever follows this caption's last comma."""
    words = _words(opening)
    return _with_present_verb(words)[1] is not None and can_be(words[-1], "NOUN") and not can_be(words[-1], "ADJ")


def is_plain(phrase: str) -> bool:
    """Whether it is about the story, with no word on the picture as a picture."""
    return not (_NOT_SEEN.search(phrase) or HEDGES.search(phrase) or _UNSOUND.search(phrase))


def _words(text: str) -> list[str]:
    return [_AS_ACTIVE.get(word, word) for word in text.split()]


def _without_setting(words: list[str]) -> list[str]:
    """In "a castle with a dragon flying over it", the verb is not the castle's. After "is", it would be."""
    verb = _with_present_verb(words)[1] if "with" in words else None
    setting = _WITH.match(" ".join(words[:verb])) if verb and words[verb].rstrip(",").endswith("ing") else None
    if not setting or setting[2] in PEOPLE | ANIMALS:
        return words
    rest = re.sub(r"\bit\b", setting[1].lower().rpartition(" with ")[2], " ".join(words)[setting.end() :])
    return _without_setting(rest.split())


def _with_present_verb(words: list[str]) -> tuple[list[str], int | None]:
    from lemminflect import getInflection, getLemma

    words = list(words)
    progressive = (at for at, word in enumerate(words[:-1]) if word in ("is", "are") and words[at + 1].endswith("ing"))
    if at := next(progressive, None):
        plural = words.pop(at) == "are"
    else:
        found = main_verb([word.lower().rstrip(",") for word in words])
        # In "a large glowing object", what looks like a verb is an adjective.
        if found and found[0] > 1 and _is_among_adjectives(words, found[0]):
            return words, None
        if found is None or not words[found[0]].rstrip(",").endswith("ing"):
            return words, verb_of(words)
        at, plural = found
    words[at - 1] = words[at - 1].rstrip(",")
    for index in range(at, len(words)):
        if (index == at or words[index - 1] == "and") and (word := words[index].rstrip(",")).endswith("ing"):
            lemma = getLemma(word, "VERB")[0]
            words[index] = words[index].replace(word, lemma if plural else getInflection(lemma, "VBZ")[0])
    return words, at


def _is_among_adjectives(words: list[str], at: int) -> bool:
    if can_be(words[at - 1], "ADJ") and not can_be(words[at - 1], "NOUN"):
        return True
    noun_follows = at + 1 < len(words) and words[at + 1] not in ARTICLES | LINKS | _PARTICLES
    return noun_follows and all(can_be(word, "ADJ") for word in words[1:at])


def _closes(words: list[str], at: int) -> bool:
    if not words[at].endswith(","):
        return False
    following = "".join(words[at + 1 : at + 2])
    may_be = words[at - 1].lower() in ARTICLES or words[at - 1].endswith((",", "ly"))
    adjective = can_be(words[at], "ADJ") or (may_be and not can_be(words[at], "NOUN"))
    return not adjective or following in LINKS | ARTICLES | _OPENERS | {"and", "looking", "standing"}


def _phrases(words: list[str]) -> list[str]:
    phrases: list[list[str]] = []
    for at, word in enumerate(words):
        follows_opener = len(phrases) > 1 and len(phrases[-1]) == 1 + (phrases[-1][0] == "and")
        rest = words[at + 1 :]
        second_action = word == "and" and len(rest) > 1 and rest[0].endswith(("ing", "s"))
        opens = (word in LINKS | _OPENERS or second_action) and words[at - 1 : at + 2 : 2] != ["side", "side"]
        if not phrases or (opens and not follows_opener and words[at - 1].lower() not in ARTICLES):
            phrases.append([])
        phrases[-1].append(word)
    return [" ".join(phrase).rstrip(",") for phrase in phrases]
