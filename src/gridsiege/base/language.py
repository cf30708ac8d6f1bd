"""The language of messages. English is the source text; the others are gettext catalogues."""

import gettext
import os
import sys
from functools import cache

LANGUAGES = ("ko", "en")
DOMAIN = "gridsiege"
_WINDOWS_KOREAN = 0x12  # LANG_KOREAN, the low ten bits of a language ID

_current = "en"
_catalogue = _ENGLISH = gettext.NullTranslations()


def system_language() -> str:
    """The user's language. gettext reads only the environment, which Windows does not fill."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return "ko" if value.lower().startswith("ko") else "en"
    if sys.platform == "win32":
        import ctypes

        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _WINDOWS_KOREAN:
            return "ko"
    return "en"


def use(language: str) -> None:
    global _catalogue, _current
    _current, _catalogue = language, _catalogue_of(language)


def translated(message: str, language: str) -> str:
    return _catalogue_of(language).gettext(message)


@cache
def _catalogue_of(language: str) -> gettext.NullTranslations:
    folder = os.path.join(os.path.dirname(os.path.dirname(__file__)), "locale")
    return _ENGLISH if language == "en" else gettext.translation(DOMAIN, folder, [language])


def current() -> str:
    return _current


def _(message: str) -> str:
    return message and _catalogue.gettext(message)  # gettext keeps its header under ""


def N_(message: str) -> str:
    """Mark a constant for translation; pass it to `_` where it is shown."""
    return message
