/* NIM_KBD: plays Moore's Nim through CHECK. Rewrite MakeTurn, and hand in this file. */
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

#define MAX_HEAPS 100

int N, K;          /* the number of heaps, and the most that one move may touch */
long H[MAX_HEAPS]; /* the heaps as they are now, from H[0] to H[N - 1] */

/* Puts in T[i] the amount to take from H[i]. This one asks the keyboard. */
void MakeTurn(long *T)
{
    int i = 0;
    printf("Your move, as %d amounts: ", N);
    while (i < N) {
        fflush(stdout);
        if (scanf("%ld", &T[i]) == 1) {
            i++;
        } else if (scanf("%*[^\n]") == EOF) {
            puts("Error: the input ended.");
            exit(0);
        } else {
            printf("That is not a number. Type the whole move again: ");
            i = 0;
        }
    }
}

int StonesAreLeft(void)
{
    int i;
    for (i = 0; i < N; i++)
        if (H[i] > 0)
            return 1;
    return 0;
}

int main(void)
{
    int my_turn;
    if (!InitGame(&N, &K, H, &my_turn))
        return 0;
    for (; StonesAreLeft(); my_turn = !my_turn) {
        long T[MAX_HEAPS] = {0};
        int i;
        if (my_turn)
            MakeTurn(T);
        if (!(my_turn ? PartTurn(T) : JudgeTurn(T)))
            return 0;
        for (i = 0; i < N; i++)
            H[i] -= T[i];
    }
    return 0;
}
