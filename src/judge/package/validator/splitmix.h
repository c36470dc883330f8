// SplitMix64, drawing the same numbers as nimtac's own jury.
#pragma once

#include <cstdint>

class SplitMix {
public:
    void absorb(std::uint64_t number) { state = next() ^ number; }

    // From 0 to bound - 1.
    std::uint64_t below(std::uint64_t bound) { return next() % bound; }

private:
    std::uint64_t state = 0;

    std::uint64_t next()
    {
        state += 0x9e3779b97f4a7c15;
        std::uint64_t z = (state ^ state >> 30) * 0xbf58476d1ce4e5b9;
        z = (z ^ z >> 27) * 0x94d049bb133111eb;
        return z ^ z >> 31;
    }
};
