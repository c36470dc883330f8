// Wins Moore's Nim whenever it can: it leaves a multiple of K + 1 ones in
// every binary column of the heaps.
#include <algorithm>
#include <vector>

#include "check.h"

using Heaps = std::vector<long>;

// Works down the columns. A heap that has lost a higher bit is smaller
// whatever its lower bits are, so those are ours to choose.
static Heaps best_position(Heaps heaps, std::size_t k)
{
    std::vector<long *> reduced;
    for (long bit = 1L << 29; bit > 0; bit >>= 1) {
        std::vector<long *> holders;
        for (long &heap : heaps)
            if (heap & bit)
                holders.push_back(&heap);
        const std::size_t excess = holders.size() % (k + 1);
        const std::size_t missing = k + 1 - excess;
        if (missing <= reduced.size()) {
            for (std::size_t i = 0; i < missing; i++)
                *reduced[i] |= bit;
        } else {
            for (std::size_t i = 0; i < excess; i++) {
                *holders[i] &= ~(2 * bit - 1);
                reduced.push_back(holders[i]);
            }
        }
    }
    // Nothing to mend means a lost position: keep the game short.
    if (reduced.empty())
        *std::max_element(heaps.begin(), heaps.end()) = 0;
    return heaps;
}

int main()
{
    int n = 0, k = 0, first = 0;
    Heaps heaps(100);
    if (!InitGame(n, k, heaps.data(), first))
        return 0;
    heaps.resize(n);
    Heaps take(n);
    for (bool my_turn = first == 1; heaps != Heaps(n, 0); my_turn = !my_turn) {
        if (my_turn) {
            const Heaps target = best_position(heaps, k);
            for (int i = 0; i < n; i++)
                take[i] = heaps[i] - target[i];
        }
        if (!(my_turn ? PartTurn(take.data()) : JudgeTurn(take.data())))
            return 0;
        for (int i = 0; i < n; i++)
            heaps[i] -= take[i];
    }
}
