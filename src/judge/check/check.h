/* CHECK: the jury's side of a game of Moore's Nim, for C and C++.
 *
 * Call InitGame once. Then call PartTurn and JudgeTurn by turns until no stone
 * is left. Each returns 1, or 0 after an error, when the program may stop.
 * An array needs room for N items, and N is at most 100. */
#ifndef NIMTAC_CHECK_H
#define NIMTAC_CHECK_H

#ifdef __cplusplus
extern "C" {
#endif

/* Gives the number of heaps, the most heaps that one move may touch, the heaps,
 * and who starts: 1 for you, 0 for the jury. */
int InitGame(int *n, int *k, long *h, int *first);

/* Gives the amount that the jury takes from each heap. */
int JudgeTurn(long *t);

/* Reports the amount that you take from each heap. */
int PartTurn(long *t);

#ifdef __cplusplus
}

/* The linkage is stated because some programs include this header inside
 * extern "C", where an overload is an error. */
extern "C++" inline int InitGame(int &n, int &k, long *h, int &first)
{
    return InitGame(&n, &k, h, &first);
}
#endif

#endif
