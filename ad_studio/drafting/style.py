"""Recasting a caption in the style of audio description."""

import re
from functools import cache

from ad_studio.core.english import LINKS

# Verbs that captions use for what is seen. A closed list, because "a parking lot" and "a man's
# ties" look like verbs to any rule.
_VERBS = """
aim approach argue carry catch chase chat cheer climb cook crawl cross crouch cry cut dance dig dive
drink drive eat emerge enter examine face fall feed fight fill float flow fly frown gather gaze
gesture give glide glow go grab graze grin hang head hide hike hit hold hover hug jog jump kick kiss
kneel laugh lay lead lean leap lie lift line listen look make march move open operate paddle paint
pass peek peer perch perform pet pick play point pose pour prepare pull push put race raise reach
read relax rest ride rise roll run sail serve shake shine shoot show sing sit skate ski sleep slide
smile smoke soar speak splash stand stare stop stretch stroll surf surround swim swing take talk
throw touch travel turn type use wade wait walk wash watch wave wear work write
""".split()  # noqa: SIM905
_DETERMINERS = {"a", "an", "the", "his", "her", "their", "its", "some", "several", "many", "one"}
_PLURAL_OPENERS = {"two", "three", "four", "five", "six", "several", "some", "many", "people", "both"}
_PLURAL_NOUNS = {"people", "men", "women", "children", "sheep", "cattle", "police"}
_JOINERS = LINKS | {"of", "and", "to", "for"}
_COMPOUNDS = re.compile(
    r"\b(cutting board|swimming pool|riding (gear|boots)|walking stick|serving (tray|dish)|"
    r"ski (slope|lift|pole|resort|gear)|skate (board|park)|surf board|play area|race track|rest room)"
)
_NOT_DESCRIPTION = re.compile(
    r"\b(image|photo|photograph|picture|camera|close[- ]?up|view of|shot of|scene|shown|seen|there|"
    r"appears? to|seems?|possibly|probably|likely|perhaps|suggests?|suggesting|not|no|nobody|"
    r"because|was|were|will|about to|trying|getting|being|going to|this|these|we|you|i|that|who|whose|which)\b",
    re.IGNORECASE,
)


@cache
def _forms() -> dict[str, tuple[str, str]]:
    """Each form of each verb, with its plural and singular in the simple present."""
    from lemminflect import getInflection

    forms = {}
    for verb in _VERBS:
        present = "lie" if verb == "lay" else verb  # captions say "laying" for "lying"
        pair = present, getInflection(present, "VBZ")[0]
        for form in (verb, getInflection(verb, "VBZ")[0], *getInflection(verb, "VBG")):
            forms[form] = pair
    return forms


def recast(caption: str) -> str | None:
    """The caption as one sentence in the simple present, or None if it cannot be made one."""
    caption = caption.strip().rstrip(". ")
    if not re.fullmatch(r"[A-Za-z][A-Za-z ,'-]+", caption):
        return None
    if _NOT_DESCRIPTION.search(caption) or _COMPOUNDS.search(caption.lower()):
        return None
    words = caption.split()
    lower = [word.lower() for word in words]
    at = _verb_at(lower)
    if at is None:
        return None
    form = 0 if _is_plural(lower[:at]) else 1
    if lower[at].endswith("ing"):
        for later in range(at, len(words)):
            follows = later == at or lower[later - 1] == "and"
            if follows and lower[later].endswith("ing") and lower[later] in _forms():
                words[later] = _forms()[lower[later]][form]
    if lower[at - 1] in ("is", "are"):
        del words[at - 1]
    if {"is", "are"} & set(words):
        return None
    sentence = " ".join(words)
    return f"{sentence[0].upper()}{sentence[1:]}."


def main_verb(words: list[str]) -> tuple[int, bool] | None:
    """Where the verb of these lower-case words is, and whether its subject is plural."""
    at = _verb_at(words)
    return None if at is None else (at, _is_plural(words[:at]))


def _verb_at(words: list[str]) -> int | None:
    places = [
        at
        for at, word in enumerate(words)
        if at and word in _forms() and words[at - 1] not in _DETERMINERS | _JOINERS | _PLURAL_OPENERS - {"people"}
    ]
    participles = [at for at in places if words[at].endswith("ing")]
    progressive = [at for at in participles if words[at - 1] in ("is", "are")]
    finite = [at for at in places if words[at] == _forms()[words[at]][not _is_plural(words[:at])]]
    # In "a man holding a red paint can", the participle is the verb and what follows is its object.
    actions = [at for at in participles if words[at] != "wearing"]
    if actions and finite and finite[0] > actions[0] and not words[finite[0]].endswith("s"):
        finite = []
    # "Wearing" is the main verb only when too little follows it to hide a verb that we do not know.
    found = progressive or finite or actions or [at for at in participles if len(words) - at <= 4]
    return found[0] if found else None


def _is_plural(subject: list[str]) -> bool:
    if subject[-1] in ("is", "are"):
        return subject[-1] == "are"
    end = next((at for at, word in enumerate(subject) if word in _JOINERS - {"and"} or word == "wearing"), None)
    head = subject[:end] or subject
    if "and" in head and re.search(r"\b(man|woman|boy|girl|dog|cat|person|child) and\b| and an? ", " ".join(head)):
        return True
    noun = head[-1]
    return head[0] in _PLURAL_OPENERS or noun in _PLURAL_NOUNS or bool(re.search(r"[^su]s$", noun))


def _opens_a_part(word: str) -> bool:
    """After a comma, which may just as well stand between two adjectives."""
    return word in ("then", "and", "but", "his", "her", "its", "their") or word in _forms() or word.endswith("ing")


def shortenings(sentence: str, verb: int | None = None) -> list[str]:
    """The sentence cut before each phrase that follows its verb, longest first. `verb` is its index, if known."""
    words = sentence.rstrip(".").split()
    lower = [word.lower().rstrip(",") for word in words]
    verb = verb or _verb_at(lower)
    if verb is None or lower[verb].endswith("ing"):
        return []
    cuts = [
        at
        for at in range(max(3, verb + 2), len(words) - 1)
        if (lower[at] in LINKS or (words[at - 1].endswith(",") and _opens_a_part(lower[at])))
        and lower[at - 1] not in _JOINERS | _DETERMINERS
        and not lower[at - 1].endswith(("ing", "ed"))
    ]
    return [" ".join(words[:at]).rstrip(",") + "." for at in reversed(cuts)]
