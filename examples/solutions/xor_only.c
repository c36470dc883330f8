/* Plays classic Nim whatever K is. Its moves are always legal, but they are
 * sure to be right only when K = 1. */
#include "check.h"

enum { MAX_HEAPS = 100 };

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

static void choose_move(long *take)
{
    long nim_sum = 0;
    int i;
    for (i = 0; i < n; i++) {
        nim_sum ^= heaps[i];
        take[i] = 0;
    }
    for (i = 0; i < n; i++)
        if ((heaps[i] ^ nim_sum) < heaps[i]) {
            take[i] = heaps[i] - (heaps[i] ^ nim_sum);
            return;
        }
    i = largest_heap();
    take[i] = heaps[i];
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
