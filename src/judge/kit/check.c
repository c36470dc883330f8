/* The practice CHECK for C and C++. It reads the game from the keyboard, checks
 * the moves and the order of the calls, and plays badly. */
#include "check.h"

#include <ctype.h>
#include <stdio.h>

enum { MAX_HEAPS = 100, NOT_A_NUMBER = -1, END_OF_INPUT = -2 };
#define LARGEST_HEAP 999999999L

static enum { NOT_STARTED, PARTICIPANT_TO_MOVE, JURY_TO_MOVE, OVER } stage;
static int heap_count, most_touched;
static long heaps[MAX_HEAPS];

static int fail(const char *reason)
{
    printf("Error: %s.\n", reason);
    stage = OVER;
    return 0;
}

/* Gives the next word as a number from 0 to LARGEST_HEAP, if it is one. */
static long read_number(void)
{
    long number = 0;
    int c;
    do
        c = getchar();
    while (isspace(c));
    if (c == EOF)
        return END_OF_INPUT;
    for (; c != EOF && !isspace(c); c = getchar()) {
        if (number >= 0 && number <= LARGEST_HEAP / 10 && isdigit(c))
            number = number * 10 + (c - '0');
        else
            number = NOT_A_NUMBER;
    }
    ungetc(c, stdin);
    return number;
}

static void skip_line(void)
{
    int c;
    do
        c = getchar();
    while (c != EOF && c != '\n');
}

/* Asks until the answer is within the limits. Returns 0 if the input ends. */
static int ask(const char *name, long least, long most, long *answer)
{
    for (;;) {
        fflush(stdout);
        *answer = read_number();
        if (*answer == END_OF_INPUT)
            return fail("the input ended");
        if (least <= *answer && *answer <= most)
            return 1;
        skip_line();
        printf("%s must be from %ld to %ld. Type again from there: ", name, least, most);
    }
}

static void show(const char *label, const long *numbers)
{
    int i;
    printf("%s:", label);
    for (i = 0; i < heap_count; i++)
        printf(" %ld", numbers[i]);
    printf("\n");
}

static int largest_heap(void)
{
    int i, largest = 0;
    for (i = 1; i < heap_count; i++)
        if (heaps[i] > heaps[largest])
            largest = i;
    return largest;
}

static void apply_move(const long *amounts)
{
    int i, is_jury = stage == JURY_TO_MOVE;
    for (i = 0; i < heap_count; i++)
        heaps[i] -= amounts[i];
    show(is_jury ? "The jury takes" : "You take", amounts);
    show("Heaps", heaps);
    stage = is_jury ? PARTICIPANT_TO_MOVE : JURY_TO_MOVE;
    if (heaps[largest_heap()] == 0) {
        puts(is_jury ? "The jury wins." : "You win.");
        stage = OVER;
    }
}

static int may_move(int is_jury)
{
    if (stage == NOT_STARTED)
        return fail("InitGame must be called first");
    if (stage == OVER)
        return fail("the game is over");
    if (is_jury && stage != JURY_TO_MOVE)
        return fail("JudgeTurn was called on your turn");
    if (!is_jury && stage != PARTICIPANT_TO_MOVE)
        return fail("PartTurn was called on the jury's turn");
    return 1;
}

int InitGame(int *n, int *k, long *h, int *first)
{
    long count, most, starter;
    int i;
    if (stage != NOT_STARTED)
        return fail("InitGame was called twice");
    printf("N, K and First (1 if you start, 0 if the jury does): ");
    if (!ask("N", 2, MAX_HEAPS, &count) || !ask("K", 1, count, &most) || !ask("First", 0, 1, &starter))
        return 0;
    printf("The %ld heaps: ", count);
    for (i = 0; i < count; i++) {
        char name[32];
        sprintf(name, "Heap %d", i + 1);
        if (!ask(name, 1, LARGEST_HEAP, &heaps[i]))
            return 0;
        h[i] = heaps[i];
    }
    skip_line();
    *n = heap_count = (int)count;
    *k = most_touched = (int)most;
    *first = (int)starter;
    stage = starter ? PARTICIPANT_TO_MOVE : JURY_TO_MOVE;
    show("Heaps", heaps);
    return 1;
}

int JudgeTurn(long *t)
{
    int i, largest = largest_heap();
    if (!may_move(1))
        return 0;
    /* Half of the largest heap: thoughtless, but the game stays short. */
    for (i = 0; i < heap_count; i++)
        t[i] = i == largest ? (heaps[i] + 1) / 2 : 0;
    apply_move(t);
    return 1;
}

int PartTurn(long *t)
{
    int i, touched = 0;
    if (!may_move(0))
        return 0;
    for (i = 0; i < heap_count; i++) {
        if (t[i] < 0)
            return fail("an amount cannot be negative");
        if (t[i] > heaps[i])
            return fail("a move cannot take more than a heap has");
        touched += t[i] > 0;
    }
    if (touched == 0)
        return fail("a move must take at least one stone");
    if (touched > most_touched)
        return fail("a move cannot touch more than K heaps");
    apply_move(t);
    return 1;
}
