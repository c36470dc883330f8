// The interactive validator: plays one test with a submission and rules on it.
// Usage: validator INPUT ANSWER FEEDBACK_DIR
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

#include "jury.h"

const int ACCEPTED = 42, REJECTED = 43, JUDGE_ERROR = 1;
const std::size_t LONGEST_REPLY = 64 << 10, LONGEST_QUOTE = 200;
const char *const BLANKS = " \t\n\f\r";

struct Rejection {
    std::string verdict, reason;
};

static std::string joined(const Amounts &numbers)
{
    std::string text;
    for (long long number : numbers)
        text += (text.empty() ? "" : " ") + std::to_string(number);
    return text;
}

static std::string printable(const std::string &line)
{
    std::string text = line.substr(0, LONGEST_QUOTE);
    std::replace_if(text.begin(), text.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
    return text;
}

// The next line that is not blank.
static std::string read_reply()
{
    std::string line;
    for (std::size_t count = 0; count <= LONGEST_REPLY; count++) {
        const int c = std::getchar();
        if (c != '\n' && c != EOF)
            line += static_cast<char>(c);
        else if (line.find_first_not_of(BLANKS) != std::string::npos)
            return line;
        else if (c == EOF)
            throw Rejection{"protocol", "the output ended in mid-game"};
        else
            line.clear();
    }
    throw Rejection{"protocol", "too much output without a move"};
}

static Amounts parse_move(const std::string &line, std::size_t heap_count)
{
    // The strong CHECK reports a call out of order in this way.
    if (line[0] == '!')
        throw Rejection{"protocol", "CHECK says:" + printable(line.substr(1))};
    const Rejection unreadable{"protocol", "expected a line of " + std::to_string(heap_count) +
                                               " numbers, but got \"" + printable(line) + "\""};
    Amounts move;
    for (std::size_t start, end = 0; (start = line.find_first_not_of(BLANKS, end)) != std::string::npos;) {
        end = line.find_first_of(BLANKS, start);
        const std::string word = line.substr(start, end - start);
        const std::size_t sign = word[0] == '-' || word[0] == '+';
        if (word.size() == sign || word.find_first_not_of("0123456789", sign) != std::string::npos)
            throw unreadable;
        // An overflow saturates, and so stays illegal.
        move.push_back(std::strtoll(word.c_str(), nullptr, 10));
    }
    if (move.size() != heap_count)
        throw unreadable;
    return move;
}

static void rule_on(const Amounts &move, const Position &position)
{
    const auto reject = [&](const char *verdict, const std::string &reason) {
        throw Rejection{verdict, "at heaps " + joined(position.heaps) + " with K = " + std::to_string(position.k) +
                                     ", taking " + joined(move) + " " + reason};
    };
    std::size_t touched = 0;
    for (std::size_t heap = 0; heap < move.size(); heap++) {
        if (move[heap] < 0)
            reject("illegal-move", "has a negative amount");
        if (move[heap] > position.heaps[heap])
            reject("illegal-move", "is more than heap " + std::to_string(heap + 1) + " has");
        touched += move[heap] > 0;
    }
    if (touched == 0)
        reject("illegal-move", "removes no stone");
    if (touched > position.k)
        reject("illegal-move", "touches more than K heaps");
    if (!position.is_lost() && !position.after(move).is_lost())
        reject("missed-win", "gave the win away; taking " + joined(position.winning_move()) + " wins");
}

static int play(Position position, bool participant_to_move, std::ostream &feedback)
{
    Jury jury(position, participant_to_move);
    std::cout << position.heaps.size() << ' ' << position.k << ' ' << participant_to_move << '\n'
              << joined(position.heaps) << std::endl;
    for (long long ply = 1; position.largest_heap() > 0; ply++, participant_to_move = !participant_to_move) {
        Amounts move;
        if (participant_to_move) {
            try {
                move = parse_move(read_reply(), position.heaps.size());
                rule_on(move, position);
            } catch (const Rejection &rejection) {
                feedback << rejection.verdict << ": ply " << ply << ": " << rejection.reason << '\n';
                return REJECTED;
            }
        } else {
            move = jury.choose(position);
            std::cout << joined(move) << std::endl;
        }
        position = position.after(move);
    }
    feedback << "ok: never missed a win\n";
    return ACCEPTED;
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        std::cerr << "usage: validator INPUT ANSWER FEEDBACK_DIR\n";
        return JUDGE_ERROR;
    }
    // A submission that has exited must get a verdict, not kill its judge.
    std::signal(SIGPIPE, SIG_IGN);
    std::ifstream input(argv[1]);
    std::size_t heap_count = 0, k = 0;
    bool participant_starts = false;
    input >> heap_count >> k >> participant_starts;
    Amounts heaps(heap_count);
    for (long long &size : heaps)
        input >> size;
    if (!input || heaps.empty() || k == 0) {
        std::cerr << "cannot read the test " << argv[1] << '\n';
        return JUDGE_ERROR;
    }
    std::ofstream feedback(std::string(argv[3]) + "/judgemessage.txt");
    return play(Position{heaps, k}, participant_starts, feedback);
}
