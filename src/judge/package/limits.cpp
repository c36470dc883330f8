// The input validator: a test is exactly two lines, within the task's limits.
#include <cctype>
#include <cstdio>
#include <cstdlib>

const int VALID = 42, INVALID = 43;

static long expect_number(const char *name, long least, long most, char separator)
{
    long long number = 0;
    int digits = 0, c = std::getchar();
    const bool starts_with_zero = c == '0';
    for (; std::isdigit(c) && number <= most; c = std::getchar(), digits++)
        number = number * 10 + (c - '0');
    if (digits == 0 || (starts_with_zero && digits > 1) || number < least || number > most || c != separator) {
        std::fprintf(stderr, "expected %s from %ld to %ld, then a %s\n", name, least, most,
                     separator == ' ' ? "space" : "newline");
        std::exit(INVALID);
    }
    return static_cast<long>(number);
}

int main()
{
    const long n = expect_number("N", 2, 100, ' ');
    expect_number("K", 1, n, ' ');
    expect_number("First", 0, 1, '\n');
    for (long heap = 1; heap <= n; heap++)
        expect_number("a heap", 1, 999999999, heap < n ? ' ' : '\n');
    if (std::getchar() != EOF) {
        std::fputs("expected nothing after the heaps\n", stderr);
        return INVALID;
    }
    return VALID;
}
