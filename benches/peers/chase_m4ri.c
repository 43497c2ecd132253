// chase_m4ri BOARD.pbm: any plan for a Lights Out board, by packed chasing and then M4RI on the first row's system.
// Prints the least CPU time of solving in memory: reading, and checking the plan, are left out.
#include <m4ri/m4ri.h>
#include <stdio.h>
#include <string.h>

#include "clock.h"

enum { REPEATS = 3 };

// Rows are stored with a zero word at each end, and a plan has a spare row above and below.
static long rows, columns, words, stride;
static word last_mask;

static word *at(word *cells, long row) { return cells + (row + 1) * stride + 1; }

// next = above + lit + each cell's two neighbours in `here`, + `here` itself under the mask `self`.
static inline void step(word *restrict next, const word *above, const word *here, const word *lit, word self) {
    for (long i = 0; i < words; i++)
        next[i] = above[i] ^ lit[i] ^ (here[i] & self) ^ (here[i] << 1 | here[i - 1] >> 63) ^
                  (here[i] >> 1 | here[i + 1] << 63);
    next[words - 1] &= last_mask;
}

// Chases from the first row of `plan`, keeping the last `kept` rows, and returns what is left over.
static word *chase(word *plan, long kept, word *board, long board_step) {
    for (long row = 0; row < rows; row++)
        step(at(plan, (row + 2) % kept - 1), at(plan, row % kept - 1), at(plan, (row + 1) % kept - 1),
             at(board, row * board_step), ~(word)0);
    return at(plan, (rows + 1) % kept - 1);
}

static word *zero_rows(long count) { return calloc((count + 2) * stride, sizeof(word)); }

static word *solve(word *board) {
    word *dark = zero_rows(1), *effects = zero_rows(1), *residues = zero_rows(1);
    word *residue = chase(residues, 3, board, 1);

    // The effect of the first switch is chased. The matrix commutes with summing neighbours, which gives the rest.
    at(effects, 0)[0] = 1;
    word *first = chase(effects, 3, dark, 0), *window = zero_rows(1);
    memcpy(at(window, 0), first, words * sizeof(word));
    mzd_t *system = mzd_init(columns, columns + 1);
    for (long j = 0; j < columns; j++) {
        word *here = at(window, (j + 1) % 3 - 1);
        memcpy(mzd_row(system, j), here, words * sizeof(word));
        mzd_write_bit(system, j, columns, residue[j / 64] >> j % 64 & 1);
        step(at(window, (j + 2) % 3 - 1), at(window, j % 3 - 1), here, at(dark, 0), 0);
    }

    rci_t rank = mzd_echelonize(system, 0);
    word *plan = zero_rows(rows), *top = at(plan, 0);
    for (rci_t i = rank - 1; i >= 0; i--) {
        word *equation = mzd_row(system, i), sum = mzd_read_bit(system, i, columns);
        long lead = 0;
        while (!equation[lead]) lead++;
        for (long w = lead; w < words; w++) sum ^= equation[w] & top[w];
        if (lead < words && __builtin_parityll(sum)) top[lead] |= equation[lead] & -equation[lead];
    }
    chase(plan, rows + 2, board, 1);
    mzd_free(system), free(dark), free(effects), free(residues), free(window);
    return plan;
}

int main(int count, char **arguments) {
    FILE *file = count == 2 ? fopen(arguments[1], "rb") : NULL;
    if (!file || fscanf(file, "P4 %ld %ld", &columns, &rows) != 2 || fgetc(file) == EOF) return 2;
    words = (columns + 63) / 64, stride = words + 2, last_mask = ~(word)0 >> (-columns & 63);
    word *board = zero_rows(rows);
    for (long row = 0; row < rows; row++) {
        word *cells = at(board, row);
        if (fread(cells, (columns + 7) / 8, 1, file) != 1) return 2;
        for (long i = 0; i < words; i++) cells[i] = __builtin_bswap64(m4ri_swap_bits(cells[i]));
    }

    double best = 1e9;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        double start = cpu_seconds();
        word *plan = solve(board);
        double spent = cpu_seconds() - start;
        if (spent < best) best = spent;
        for (long i = 0; i < words; i++)
            if (at(plan, rows)[i]) return 1;
        free(plan);
    }
    printf("seconds %.6f\n", best);
}
