"""Which model to ask, where it is, and what must be kept secret about that."""

import os
import re
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import parse_qsl, unquote, urlsplit, urlunsplit

from gridsiege.base.errors import InputError
from gridsiege.base.language import _

_DEFAULT_HOST = "api.openai.com"
DEFAULT_WAIT_SECONDS = 300.0
"""A laptop that writes five tokens a second needs about this long for a file of 150 lines."""
_SHORTEST_SECRET = 8
"""Local servers are given words such as "ollama" or "EMPTY" for a key, which code may hold too."""


@dataclass(frozen=True)
class Server:
    """A model behind the OpenAI-compatible protocol."""

    model: str
    base_url: str = field(repr=False)
    key: str = field(default="", repr=False)
    wait_seconds: float = DEFAULT_WAIT_SECONDS
    """For one whole reply."""

    @classmethod
    def from_environment(cls, model: str, wait_seconds: float | None = None) -> "Server":
        """Raises InputError. Its text quotes neither variable, as both may hold a secret."""
        base_url = os.environ.get("OPENAI_BASE_URL", "").strip() or f"https://{_DEFAULT_HOST}/v1"
        key = os.environ.get("OPENAI_API_KEY", "").strip()
        if not model.strip():
            raise InputError(_("--model needs the name of a model"))
        if not _is_web_address(base_url):
            cause = _("OPENAI_BASE_URL is not an address such as http://localhost:11434/v1")
            raise InputError(cause)
        if not (key.isascii() and key.isprintable()):
            raise InputError(_("OPENAI_API_KEY holds a character that no key has; copy it again"))
        return cls(model, base_url, key, wait_seconds or DEFAULT_WAIT_SECONDS)

    @property
    def chat_url(self) -> str:
        parts = urlsplit(self.base_url)
        path = parts.path.rstrip("/").removesuffix("/chat/completions")
        return urlunsplit(parts._replace(path=f"{path}/chat/completions"))

    @property
    def host(self) -> str:
        """With its port, and without any name and password."""
        return urlsplit(self.base_url).netloc.rpartition("@")[2]

    @property
    def is_on_this_computer(self) -> bool:
        name = urlsplit(self.base_url).hostname or ""
        with suppress(ValueError):
            return ip_address(name).is_loopback or ip_address(name).is_unspecified
        return name == "localhost"

    @property
    def lacks_key(self) -> bool:
        """Any server but the default one may do without."""
        return not self.key and urlsplit(self.base_url).hostname == _DEFAULT_HOST

    @property
    def announcement(self) -> str:
        """Where a source will go, to be said before anything else."""
        if self.lacks_key:
            text = _(
                "The source would go to {model} at {host}, but no key is set, so it stays here."
            )
        elif self.is_on_this_computer:
            text = _(
                "If our search finds no fix, the source goes to {model} at {host}, on this"
                " computer."
            )
        else:
            text = _(
                "If our search finds no fix, the source leaves this computer, for {model} at"
                " {host}."
            )
        return text.format(model=self.model, host=self.host)

    def without_secrets(self, text: str) -> str:
        """Some servers repeat the credentials that they were sent."""
        parts = urlsplit(self.base_url)
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        basic = b64encode(f"{user}:{password}".encode(errors="replace")).decode()
        in_query = (value for _name, value in parse_qsl(parts.query))
        for secret in self.key, basic, password or user, *in_query:
            if len(secret) >= _SHORTEST_SECRET:
                text = text.replace(secret, "***")
        return text


def _is_web_address(text: str) -> bool:
    with suppress(ValueError):
        parts = urlsplit(text)
        # An unescaped "/" or "#" in a password would make a part of it pass for the host.
        is_plain = text.isprintable() and not re.search(r"\s", text)
        is_plain &= "@" not in parts.path + parts.fragment
        has_host = bool(parts.hostname) and parts.port != 0
        return is_plain and has_host and parts.scheme in ("http", "https")
    return False
