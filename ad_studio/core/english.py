"""The little grammar that several features share."""

import re

LINKS = {
    *("in", "on", "at", "with", "near", "by", "under", "over", "behind", "beside", "through", "across"),
    *("along", "into", "inside", "outside", "against", "around", "beneath", "among", "toward", "towards"),
    *("while", "as", "during", "past", "above", "below", "between", "onto", "from", "next"),
}
ARTICLES = {"a", "an", "the", "his", "her", "its", "their"}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def sentence(text: str) -> str:
    """With a capital and a full stop, and "a" or "an" as the next word wants."""

    def article(match: re.Match[str]) -> str:
        # Before u, h and "one" the spelling does not tell, so the writer's choice stands.
        return match[0] if match[2] in ("u", "h", "one") else f"{match[1]}{'n' if match[2] in 'aeio' else ''} "

    text = re.sub(r"(?<![\w-])(a|^A)n? (?=(one|[a-z]))", article, " ".join(text.split()).strip(",;: "))
    return text[:1].upper() + text[1:] + ("" if re.search(r"[.!?…][”\"]?$|^$", text) else ".")
