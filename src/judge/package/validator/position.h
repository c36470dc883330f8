// A position of Moore's Nim, and its theory.
#pragma once

#include <algorithm>
#include <vector>

// A number for each heap: its size, or what a move takes from it.
using Amounts = std::vector<long long>;

struct Position {
    static const long long TOP_BIT = 1LL << 29;

    Amounts heaps;
    std::size_t k;

    long long largest_heap() const { return *std::max_element(heaps.begin(), heaps.end()); }

    std::vector<std::size_t> live_heaps() const
    {
        std::vector<std::size_t> live;
        for (std::size_t heap = 0; heap < heaps.size(); heap++)
            if (heaps[heap] > 0)
                live.push_back(heap);
        return live;
    }

    Position after(const Amounts &move) const
    {
        Position next = *this;
        for (std::size_t heap = 0; heap < heaps.size(); heap++)
            next.heaps[heap] -= move[heap];
        return next;
    }

    // The ones in a binary column, modulo K + 1.
    std::size_t excess(long long bit) const
    {
        return std::count_if(heaps.begin(), heaps.end(), [bit](long long size) { return size & bit; }) % (k + 1);
    }

    bool is_lost() const
    {
        for (long long bit = TOP_BIT; bit > 0; bit >>= 1)
            if (excess(bit) != 0)
                return false;
        return true;
    }

    // Balances the columns from the top. A heap that has lost a one is "opened":
    // its lower bits are free. Requires a position that is not lost.
    Amounts winning_move() const
    {
        Position target = *this;
        std::vector<std::size_t> opened;
        for (long long bit = TOP_BIT; bit > 0; bit >>= 1) {
            std::size_t extra = target.excess(bit);
            if (opened.size() + extra > k) {
                for (std::size_t i = 0; i < k + 1 - extra; i++)
                    target.heaps[opened[i]] |= bit;
                continue;
            }
            for (std::size_t heap = 0; extra > 0; heap++)
                if (target.heaps[heap] & bit) {
                    target.heaps[heap] &= ~(2 * bit - 1);
                    opened.push_back(heap);
                    extra--;
                }
        }
        return after(target.heaps).heaps;
    }
};
