// NIM_KBD: plays Moore's Nim through CHECK. Rewrite MakeTurn, and hand in this file.
#include <cstdlib>
#include <iostream>
#include <limits>

#include "check.h"

const int MAX_HEAPS = 100;

int N, K;          // the number of heaps, and the most that one move may touch
long H[MAX_HEAPS]; // the heaps as they are now, from H[0] to H[N - 1]

// Puts in T[i] the amount to take from H[i]. This one asks the keyboard.
void MakeTurn(long *T)
{
    std::cout << "Your move, as " << N << " amounts: ";
    for (int i = 0; i < N;) {
        if (std::cin >> T[i]) {
            i++;
        } else if (std::cin.eof()) {
            std::cout << "Error: the input ended.\n";
            std::exit(0);
        } else {
            std::cin.clear();
            std::cin.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
            std::cout << "That is not a number. Type the whole move again: ";
            i = 0;
        }
    }
}

bool StonesAreLeft()
{
    for (int i = 0; i < N; i++)
        if (H[i] > 0)
            return true;
    return false;
}

int main()
{
    int first = 0;
    if (!InitGame(N, K, H, first))
        return 0;
    for (bool my_turn = first == 1; StonesAreLeft(); my_turn = !my_turn) {
        long T[MAX_HEAPS] = {0};
        if (my_turn)
            MakeTurn(T);
        if (!(my_turn ? PartTurn(T) : JudgeTurn(T)))
            return 0;
        for (int i = 0; i < N; i++)
            H[i] -= T[i];
    }
}
