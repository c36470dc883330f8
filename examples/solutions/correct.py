#!/usr/bin/env python3
"""Wins Moore's Nim whenever it can, speaking the judge's protocol."""

import sys


def best_position(heaps: list[int], k: int) -> list[int]:
    """Leave a multiple of k + 1 ones in every binary column, if a move can.

    Works down the columns. A heap that has lost a higher bit is smaller
    whatever its lower bits are, so those are ours to choose.
    """
    target = heaps.copy()
    reduced: list[int] = []
    for column in reversed(range(max(heaps).bit_length())):
        bit = 1 << column
        holders = [i for i, heap in enumerate(target) if heap & bit]
        excess = len(holders) % (k + 1)
        missing = k + 1 - excess
        if missing <= len(reduced):
            for i in reduced[:missing]:
                target[i] |= bit
        else:
            for i in holders[:excess]:
                target[i] &= ~(2 * bit - 1)
                reduced.append(i)
    if not reduced:
        # Nothing to mend means a lost position: keep the game short.
        target[heaps.index(max(heaps))] = 0
    return target


def read_numbers() -> list[int]:
    """Read one line from the judge, or exit if it has ended the game."""
    line = sys.stdin.readline()
    if not line:
        sys.exit()
    return [int(word) for word in line.split()]


def subtract(left: list[int], right: list[int]) -> list[int]:
    """Subtract heap by heap."""
    return [left[i] - right[i] for i in range(len(left))]


def main() -> None:
    """Play one game."""
    _, k, first = read_numbers()
    heaps = read_numbers()
    my_turn = first == 1
    while any(heaps):
        if my_turn:
            take = subtract(heaps, best_position(heaps, k))
            print(*take, flush=True)
        else:
            take = read_numbers()
        heaps = subtract(heaps, take)
        my_turn = not my_turn


if __name__ == "__main__":
    main()
