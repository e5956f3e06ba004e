"""Class codes: making one, comparing two, and slowing whoever guesses."""

import secrets
import unicodedata
from dataclasses import dataclass, field
from hashlib import sha256

SHORTEST, LONGEST = 4, 40
# No vowels, so no words, and nothing that looks like something else on a projector.
_ALPHABET = "BCDFGHJKMNPQRTVWXZ2346789"
# The seconds that a try may be kept waiting. Past that it is turned away unheard.
MOST_WAIT = 5
_MOST_REMEMBERED = 10_000


def new_code() -> str:
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(2))


def folded(code: str) -> str:
    """Without the case, spaces and punctuation, which a phone's keyboard or a mail program may change."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code).casefold()))


def digest(code: str) -> str:
    return sha256(folded(code).encode()).hexdigest()


@dataclass
class _Pace:
    """After so many `free` wrong codes, tries are `spacing` seconds apart. The debt is paid off at `until`."""

    free: int
    spacing: float
    until: float = 0

    def wait(self, now: float) -> float:
        return max(0, self.until - now - self.free * self.spacing)

    def charge(self, now: float) -> None:
        self.until = max(self.until, now) + self.spacing


@dataclass
class Guesses:
    """Paces the tries from each address, and from all together, since one guesser can have many addresses.

    The right code waits as long as a wrong one, or a quick answer would give it away. A wrong code costs only
    the first time, so a whole class that follows an old link holds nobody up.
    """

    right: str
    _all: _Pace = field(default_factory=lambda: _Pace(200, 0.05))
    _by_address: dict[str, _Pace] = field(default_factory=dict)
    _wrong: set[str] = field(default_factory=set)

    def judge(self, tried: str, address: str, now: float) -> tuple[bool | None, float]:
        """Whether this digest is right, or None if it is not heard; and the seconds to wait before saying so."""
        if tried in self._wrong:
            return False, 0
        own = self._by_address.get(address) or _Pace(10, 0.5)
        if (wait := max(own.wait(now), self._all.wait(now))) > MOST_WAIT:
            return None, 0
        if secrets.compare_digest(tried.encode(), self.right.encode()):
            return True, wait
        if len(self._wrong) >= _MOST_REMEMBERED:
            self._wrong.clear()
        self._wrong.add(tried)
        own.charge(now)
        self._all.charge(now)
        self._by_address = {one: pace for one, pace in self._by_address.items() if pace.until > now}
        self._by_address[address] = own
        return False, wait
