"""Races lowp, the limit and the peers on one pair of formats at one size."""

import itertools
from dataclasses import dataclass
from typing import TypeVar

from arrays import Arrays
from cells import SMALL_CALL_COUNT, Cell, PeerSpeed, required_factor
from library import Job, Library, Mode, Pair
from peers import Peer
from race import Contestant, race

# A peer below this speed is bound by arithmetic, so it is timed on a prefix of a large array. The
# prefix stays in cache, which can only flatter it.
SLOW_PEER_SPEED = 1.0
PREFIX_PER_THREAD = 1 << 18
# Below this, a call ends before a second core hears of it.
LEAST_COUNT_FOR_THREADS = 1 << 13
# From here up one call lasts milliseconds, so there are fewer rounds.
LARGE_COUNT = 1 << 24

Key = TypeVar("Key")


def fastest(entries: dict[tuple[Key, int], Contestant], threads: int) -> dict[Key, Contestant]:
    """Each entry's best on that many threads or fewer."""
    slowest_first = sorted(entries.items(), key=lambda entry: entry[1].speed)
    return {key: contestant for (key, used), contestant in slowest_first if used <= threads}


def limit_contestants(
    library: Library, job: Job, thread_counts: list[int]
) -> dict[tuple[str, int], Contestant]:
    contestants = {}
    for threads, stream, prefetch in itertools.product(thread_counts, (False, True), (False, True)):
        method = ("streaming" if stream else "ordinary") + " stores" + ", prefetch" * prefetch
        timer = library.timer("time_limit", job, threads, stream, prefetch)
        contestants[method, threads] = Contestant(timer, job.count, threads)
    return contestants


@dataclass
class Bench:
    library: Library
    arrays: Arrays
    peers: list[Peer]
    differing: set[tuple[str, Pair]]
    thread_counts: list[int]
    rounds: int
    skip: int

    def measure(self, pair: Pair, count: int) -> list[Cell]:
        ours = self._lowp_contestants(pair, self.arrays.conversion(pair, count, self.skip).job)
        aligned = self.arrays.conversion(pair, count).job
        limits = limit_contestants(self.library, aligned, self._useful_thread_counts(count))
        peers = {
            (peer, threads): self._peer_contestant(peer, pair, count, threads)
            for peer in self.peers
            if peer.nearest_pair(pair)
            for threads in (self._useful_thread_counts(count) if peer.has_threads else [1])
        }
        rounds = self.rounds if count < LARGE_COUNT else max(1, self.rounds // 3)
        race([*ours.values(), *limits.values(), *peers.values()], rounds)
        for (peer, threads), entry in peers.items():
            # A busy machine can make a fast peer look slow in its trial.
            if entry.count < count and entry.speed > 1.5 * SLOW_PEER_SPEED:
                peers[peer, threads] = self._on_first(count, peer, pair, threads)
                race([peers[peer, threads]], rounds)

        cells = []
        for (call, threads), contestant in ours.items():
            method, limit = max(fastest(limits, threads).items(), key=lambda entry: entry[1].speed)
            peer_speeds = {
                peer.name: PeerSpeed(
                    best.speed,
                    on_prefix=best.count < count,
                    unpacked=not peer.converts(pair),
                    differs=(peer.name, peer.nearest_pair(pair)) in self.differing,
                )
                for peer, best in fastest(peers, threads).items()
            }
            cells.append(
                Cell(
                    pair.source.name,
                    pair.target.name,
                    count,
                    threads,
                    call,
                    lowp=contestant.speed,
                    limit=limit.speed,
                    limit_method=f"{method}, threads: {limit.threads}",
                    required_factor=required_factor(*(side.storage_bits for side in pair)),
                    peers=peer_speeds,
                )
            )
        return cells

    def _useful_thread_counts(self, count: int) -> list[int]:
        return sorted({1, *self.thread_counts}) if count >= LEAST_COUNT_FOR_THREADS else [1]

    def _lowp_contestants(self, pair: Pair, job: Job) -> dict[tuple[str, int], Contestant]:
        contestants = {
            ("convert", threads): Contestant(
                self.library.convert_timer(job, threads, Mode()), job.count, threads
            )
            for threads in self.thread_counts
            if threads == self.thread_counts[0] or job.count >= LEAST_COUNT_FOR_THREADS
        }
        names = {side.name for side in pair}
        is_typed = (
            names & {"float32", "float64"} == {"float32"} and self.library.unpacked(pair) == pair
        )
        if is_typed and job.count == SMALL_CALL_COUNT:
            typed = self.library.timer("time_lowp_typed", job)
            contestants["typed", 1] = Contestant(typed, job.count)
        if (pair.source.name, pair.target.name) == (
            "float32",
            "float8_e4m3fn",
        ) and job.count < LEAST_COUNT_FOR_THREADS:
            contestants["C++", 1] = Contestant(self.library.timer("time_lowp_cpp", job), job.count)
        return contestants

    def _peer_contestant(self, peer: Peer, pair: Pair, count: int, threads: int) -> Contestant:
        if count > PREFIX_PER_THREAD * threads:
            on_prefix = self._on_first(PREFIX_PER_THREAD * threads, peer, pair, threads)
            race([on_prefix], rounds=1)
            if on_prefix.speed < SLOW_PEER_SPEED:
                return on_prefix
        return self._on_first(count, peer, pair, threads)

    def _on_first(self, count: int, peer: Peer, pair: Pair, threads: int) -> Contestant:
        conversion = self.arrays.conversion(peer.nearest_pair(pair) or pair, count, self.skip)
        return Contestant(peer.timer(conversion, threads), count, threads)
