// The jury's choice of moves. It repeats nimtac's own jury move for move, so
// the order of the random draws matters.
#pragma once

#include <utility>

#include "position.h"
#include "splitmix.h"

class Jury {
public:
    Jury(const Position &start, bool participant_starts)
    {
        mix.absorb(start.heaps.size());
        mix.absorb(start.k);
        mix.absorb(participant_starts);
        for (long long size : start.heaps)
            mix.absorb(size);
        delays_mistake = mix.below(2) == 1;
    }

    Amounts choose(const Position &position)
    {
        return position.is_lost() ? bite(position) : move_from_won(position);
    }

private:
    static const int BITES_TRIED_AS_A_MISTAKE = 20;

    SplitMix mix;
    bool delays_mistake;

    // The jury is won only if the participant started lost, and so it owes one
    // mistake. That may wait a turn if a big heap stays.
    Amounts move_from_won(const Position &position)
    {
        const Amounts winning = position.winning_move();
        if (std::exchange(delays_mistake, false) && position.after(winning).largest_heap() > 1)
            return winning;
        for (int tried = 0; tried < BITES_TRIED_AS_A_MISTAKE; tried++) {
            const Amounts move = bite(position);
            if (!position.after(move).is_lost())
                return move;
        }
        for (std::size_t heap : position.live_heaps()) {
            Amounts nibble(position.heaps.size());
            nibble[heap] = 1;
            if (!position.after(nibble).is_lost())
                return nibble;
        }
        return winning;
    }

    // Empties or at least halves some heaps, so that every game is short.
    Amounts bite(const Position &position)
    {
        Amounts move(position.heaps.size());
        std::vector<std::size_t> live = position.live_heaps();
        for (auto touched = 1 + mix.below(std::min(position.k, live.size())); touched > 0; touched--) {
            const auto chosen = live.begin() + mix.below(live.size());
            const std::size_t heap = *chosen;
            live.erase(chosen);
            const long long size = position.heaps[heap];
            const bool is_emptied = mix.below(live.size() < 4 ? 8 : 2) == 0;
            const long long most_left = size >> (1 + mix.below(3));
            const long long left = mix.below(most_left + 1);
            move[heap] = is_emptied ? size : size - left;
        }
        return move;
    }
};
