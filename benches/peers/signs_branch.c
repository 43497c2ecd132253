// Berlekamp's game by a plain branch and bound over the row switches. Usage: signs_branch BOARD
//
// It solves the last row alone, then the last two, and so on. A branch ends when its sums so far, with the best that
// the remaining rows can do alone, cannot beat the best play.
#define LANES 64
#include "signs.h"

static int best_from[65], best;

static void branch(int row, const sums *before) {
    const sums children[] = {*before + rows[row], *before - rows[row]};
    for (int child = 0; child < 2; child++) {
        int excess = magnitude(children[child]);
        if (excess + best_from[row + 1] <= best) continue;
        if (row + 1 == height) {
            best = excess;
        } else {
            branch(row + 1, &children[child]);
        }
    }
}

int main(int count, char **arguments) {
    if (count != 2) return 2;
    read_board(arguments[1]);
    double started = cpu_seconds();
    best = best_from[height - 1] = width;
    // Another row never lowers the excess, so each best so far is a first bound for the next.
    for (int first = height - 2; first >= 0; first--) {
        branch(first + 1, &rows[first]);
        best_from[first] = best;
    }
    report(best, started);
}
