"""Where the page can be opened from, so that nobody is handed a link that cannot work."""

from dataclasses import dataclass
from typing import Literal

Scope = Literal["anywhere", "home", "computer"]
CAVEATS: dict[Scope, str] = {
    "anywhere": "",
    "home": "Links work on the home network only: the Wi-Fi that the club's computer is on.",
    "computer": "Links work on the club's computer only.",
}
FOR_THE_OWNER = (
    "Open them to the home network with --lan, or to everyone with MATCHREEL_PUBLIC_URL."
)


@dataclass(frozen=True)
class PageAddress:
    root: str
    """The address that links begin with."""
    scope: Scope

    @property
    def caveat(self) -> str:
        return CAVEATS[self.scope]

    @property
    def owners_caveat(self) -> str:
        """Only the owner is told of settings."""
        return f"{self.caveat} {FOR_THE_OWNER}" if self.scope == "computer" else self.caveat

    def sign_in(self, secret: str, reel: str | None = None) -> str:
        return f"{self.root}/in/{secret}" + (f"?reel={reel}" if reel else "")

    def invitation(self, code: str) -> str:
        return f"{self.root}/join/{code}"

    def share(self, token: str) -> str:
        return f"{self.root}/r/{token}"
