// Berlekamp's game by a Gray walk over the row switches, with the column sums in one vector. Usage: signs_gray BOARD
#define LANES 32
#include "signs.h"

int main(int count, char **arguments) {
    if (count != 2) return 2;
    read_board(arguments[1]);
    double started = cpu_seconds();
    sums total = {0}, changes[64] = {0};
    for (int row = 0; row < height; row++) {
        total += rows[row];
        changes[row] = -rows[row] - rows[row];
    }
    // The first two switches are unrolled, and the last is never thrown.
    const sums first = changes[0], second = changes[1];
    int best = 0;
    for (uint64_t step = 1; step <= (uint64_t)1 << (height - 3); step++) {
        const sums four[] = {total, total + first, total + second, total + first + second};
        for (int play = 0; play < 4; play++) {
            int excess = magnitude(four[play]);
            if (excess > best) best = excess;
        }
        int row = 2 + __builtin_ctzll(step);
        total += changes[row];
        changes[row] = -changes[row];
    }
    report(best, started);
}
