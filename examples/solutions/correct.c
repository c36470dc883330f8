/* Wins Moore's Nim whenever it can: it leaves a multiple of K + 1 ones in
 * every binary column of the heaps. */
#include "check.h"

enum { MAX_HEAPS = 100, TOP_BIT = 29 };

static int n, k;
static long heaps[MAX_HEAPS];

static int largest_heap(void)
{
    int i, largest = 0;
    for (i = 1; i < n; i++)
        if (heaps[i] > heaps[largest])
            largest = i;
    return largest;
}

/* Works down the columns. A heap that has lost a higher bit is smaller
 * whatever its lower bits are, so those are ours to choose. */
static void choose_move(long *take)
{
    long target[MAX_HEAPS];
    int reduced[MAX_HEAPS] = {0};
    int i, reduced_count = 0;
    long bit;
    for (i = 0; i < n; i++)
        target[i] = heaps[i];
    for (bit = 1L << TOP_BIT; bit > 0; bit >>= 1) {
        int excess = 0, missing;
        for (i = 0; i < n; i++)
            excess += (target[i] & bit) != 0;
        excess %= k + 1;
        missing = k + 1 - excess;
        if (missing <= reduced_count) {
            for (i = 0; missing > 0; i++)
                if (reduced[i]) {
                    target[i] |= bit;
                    missing--;
                }
        } else {
            for (i = 0; excess > 0; i++)
                if (target[i] & bit) {
                    target[i] &= ~(2 * bit - 1);
                    reduced[i] = 1;
                    reduced_count++;
                    excess--;
                }
        }
    }
    /* Nothing to mend means a lost position: keep the game short. */
    if (reduced_count == 0)
        target[largest_heap()] = 0;
    for (i = 0; i < n; i++)
        take[i] = heaps[i] - target[i];
}

int main(void)
{
    long take[MAX_HEAPS];
    int i, my_turn;
    if (!InitGame(&n, &k, heaps, &my_turn))
        return 0;
    for (; heaps[largest_heap()] > 0; my_turn = !my_turn) {
        if (my_turn)
            choose_move(take);
        if (!(my_turn ? PartTurn(take) : JudgeTurn(take)))
            return 0;
        for (i = 0; i < n; i++)
            heaps[i] -= take[i];
    }
    return 0;
}
