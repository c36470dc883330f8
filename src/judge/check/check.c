/* The strong CHECK for C and C++: a thin client of the judge's protocol.
 * It rules on nothing but the order of the calls. It compiles as C or C++. */
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif

#include "check.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MAX_HEAPS = 100, AMOUNT_WIDTH = 21, FIRST_PRIVATE_DESCRIPTOR = 10 };

static enum { NOT_STARTED, PARTICIPANT_TO_MOVE, JURY_TO_MOVE, OVER } stage;
static int from_judge = -1;
static int to_judge = -1;
static int heap_count;
static long heaps[MAX_HEAPS];

/* Moves the protocol to private descriptors, so that the solution may print
 * and read what it likes. Priority 101 is ahead of C++ static initialisers.
 * A build that links this file into every program, whether it uses CHECK or
 * not, defines the macro and calls the function from its header. */
#ifndef NIMTAC_CHECK_ALWAYS_LINKED
__attribute__((constructor(101)))
#endif
void nimtac_check_take_streams(void)
{
    int null_device;
    if (from_judge >= 0)
        return;
    from_judge = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, FIRST_PRIVATE_DESCRIPTOR);
    to_judge = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, FIRST_PRIVATE_DESCRIPTOR);
    signal(SIGPIPE, SIG_IGN);
    null_device = open("/dev/null", O_RDWR);
    if (null_device < 0) {
        /* Some sandboxes have no /dev. Closed streams are as silent. */
        close(STDIN_FILENO);
        close(STDOUT_FILENO);
        return;
    }
    dup2(null_device, STDIN_FILENO);
    dup2(null_device, STDOUT_FILENO);
    if (null_device > STDERR_FILENO)
        close(null_device);
}

static int next_byte(void)
{
    static unsigned char buffer[4096];
    static ssize_t filled, used;
    if (used >= filled) {
        used = 0;
        do
            filled = read(from_judge, buffer, sizeof buffer);
        while (filled < 0 && errno == EINTR);
        if (filled <= 0)
            return EOF;
    }
    return buffer[used++];
}

static int receive(long *numbers, int count)
{
    int i;
    for (i = 0; i < count; i++) {
        int byte;
        do
            byte = next_byte();
        while (byte != EOF && byte <= ' ');
        if (byte < '0' || byte > '9')
            return 0;
        for (numbers[i] = 0; byte >= '0' && byte <= '9'; byte = next_byte())
            numbers[i] = numbers[i] * 10 + (byte - '0');
    }
    return 1;
}

static int send_text(const char *text)
{
    size_t left = strlen(text);
    while (left > 0) {
        ssize_t written = write(to_judge, text, left);
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return 0;
        text += written;
        left -= (size_t)written;
    }
    return 1;
}

static int stop(void)
{
    stage = OVER;
    return 0;
}

static int report_misuse(const char *line)
{
    if (stage != OVER)
        send_text(line);
    return stop();
}

static void apply_move(const long *amounts)
{
    int i, stones_left = 0;
    stage = stage == JURY_TO_MOVE ? PARTICIPANT_TO_MOVE : JURY_TO_MOVE;
    for (i = 0; i < heap_count; i++) {
        /* The judge ends the game at such a move; subtracting could overflow. */
        if (amounts[i] < 0 || amounts[i] > heaps[i]) {
            stage = OVER;
            return;
        }
        heaps[i] -= amounts[i];
        stones_left |= heaps[i] > 0;
    }
    if (!stones_left)
        stage = OVER;
}

int InitGame(int *n, int *k, long *h, int *first)
{
    long header[3];
    nimtac_check_take_streams();
    if (stage != NOT_STARTED)
        return report_misuse("! InitGame was called twice\n");
    if (!receive(header, 3) || header[0] > MAX_HEAPS)
        return stop();
    heap_count = (int)header[0];
    if (!receive(heaps, heap_count))
        return stop();
    *n = heap_count;
    *k = (int)header[1];
    *first = (int)header[2];
    memcpy(h, heaps, (size_t)heap_count * sizeof *h);
    stage = header[2] ? PARTICIPANT_TO_MOVE : JURY_TO_MOVE;
    return 1;
}

int JudgeTurn(long *t)
{
    nimtac_check_take_streams();
    if (stage == NOT_STARTED)
        return report_misuse("! JudgeTurn was called before InitGame\n");
    if (stage != JURY_TO_MOVE)
        return report_misuse("! JudgeTurn was called on the participant's turn\n");
    if (!receive(t, heap_count))
        return stop();
    apply_move(t);
    return 1;
}

int PartTurn(long *t)
{
    char line[MAX_HEAPS * AMOUNT_WIDTH + 1];
    char *end = line;
    int i;
    nimtac_check_take_streams();
    if (stage == NOT_STARTED)
        return report_misuse("! PartTurn was called before InitGame\n");
    if (stage != PARTICIPANT_TO_MOVE)
        return report_misuse("! PartTurn was called on the jury's turn\n");
    for (i = 0; i < heap_count; i++)
        end += sprintf(end, "%ld%c", t[i], i + 1 < heap_count ? ' ' : '\n');
    if (!send_text(line))
        return stop();
    apply_move(t);
    return 1;
}
