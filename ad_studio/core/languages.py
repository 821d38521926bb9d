"""The languages that a project can be in."""

from typing import NamedTuple


class Language(NamedTuple):
    name: str
    three_letters: str  # ISO 639-2, for a track's tag
    code_page: str = "cp1252"  # Windows's, for a script that is not Unicode


LANGUAGES = {
    "en": Language("English", "eng"),
    "ar": Language("Arabic", "ara", "cp1256"),
    "bg": Language("Bulgarian", "bul", "cp1251"),
    "ca": Language("Catalan", "cat"),
    "zh": Language("Chinese", "chi", "gb18030"),
    "hr": Language("Croatian", "hrv", "cp1250"),
    "cs": Language("Czech", "cze", "cp1250"),
    "da": Language("Danish", "dan"),
    "nl": Language("Dutch", "dut"),
    "fi": Language("Finnish", "fin"),
    "fr": Language("French", "fre"),
    "de": Language("German", "ger"),
    "el": Language("Greek", "gre", "cp1253"),
    "he": Language("Hebrew", "heb", "cp1255"),
    "hi": Language("Hindi", "hin"),
    "hu": Language("Hungarian", "hun", "cp1250"),
    "it": Language("Italian", "ita"),
    "ja": Language("Japanese", "jpn", "cp932"),
    "ko": Language("Korean", "kor", "cp949"),
    "no": Language("Norwegian", "nor"),
    "pl": Language("Polish", "pol", "cp1250"),
    "pt": Language("Portuguese", "por"),
    "ro": Language("Romanian", "rum", "cp1250"),
    "ru": Language("Russian", "rus", "cp1251"),
    "es": Language("Spanish", "spa"),
    "sv": Language("Swedish", "swe"),
    "tr": Language("Turkish", "tur", "cp1254"),
    "uk": Language("Ukrainian", "ukr", "cp1251"),
}


def language_of(tag: str) -> Language:
    return LANGUAGES.get(tag.partition("-")[0].lower(), Language(tag, "und"))
