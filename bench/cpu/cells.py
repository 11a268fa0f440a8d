"""One measured cell, and the target that it is held to."""

from dataclasses import dataclass

SMALL_CALL_COUNT = 64
SMALL_CALL_NANOSECONDS = 15
SHARE_OF_LIMIT = 0.85


@dataclass(frozen=True)
class PeerSpeed:
    speed: float
    on_prefix: bool  # too slow to time on the whole array
    unpacked: bool  # timed on the unpacked format
    differs: bool  # its bytes are not lowp's on some checked input


def required_factor(source_bits: int, target_bits: int) -> int:
    if source_bits == 32 and target_bits <= 8:
        return 4
    return 3 if min(source_bits, target_bits) <= 8 else 2


@dataclass(frozen=True)
class Cell:
    """Speeds are in G elements a second."""

    source: str
    target: str
    count: int
    threads: int
    call: str  # "convert", "typed", "C++", or a matrix's shape
    lowp: float
    limit: float
    limit_method: str
    required_factor: int
    peers: dict[str, PeerSpeed]

    @property
    def nanoseconds(self) -> float:
        return self.count / self.lowp

    @property
    def share_of_limit(self) -> float:
        return self.lowp / self.limit

    @property
    def fastest_peer(self) -> str | None:
        return max(self.peers, key=lambda name: self.peers[name].speed, default=None)

    @property
    def factor(self) -> float | None:
        return self.lowp / self.peers[self.fastest_peer].speed if self.fastest_peer else None

    @property
    def needed(self) -> float:
        """The least speed that meets the target."""
        peer = max((peer.speed for peer in self.peers.values()), default=0.0)
        if self.count == SMALL_CALL_COUNT:
            return max(peer, self.count / SMALL_CALL_NANOSECONDS)
        near_limit = SHARE_OF_LIMIT * self.limit
        return max(peer, min(self.required_factor * peer, near_limit)) if peer else near_limit

    @property
    def verdict(self) -> str:
        """With no peer timed, a cell short of the limit may yet have its factor: it is "open"."""
        if self.lowp >= self.needed:
            return "ok"
        if self.factor is None:
            return "MISS" if self.count == SMALL_CALL_COUNT else "open"
        return "SLOWER" if self.factor < 1 else "MISS"

    @property
    def attainment(self) -> float:
        return self.lowp / self.needed
