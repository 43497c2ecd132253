// m4ri_reduce SIZE ROUTINE IN OUT: brings a square matrix of packed rows to reduced row echelon form.
// SIZE is a multiple of 64. Prints the rank, and the least CPU time of the elimination alone.
#include <m4ri/m4ri.h>
#include <stdio.h>
#include <string.h>

#include "clock.h"

enum { REPEATS = 3 };

static rci_t reduce(mzd_t *matrix, const char *routine) {
    if (!strcmp(routine, "mzd_echelonize_m4ri")) return mzd_echelonize_m4ri(matrix, 1, 0);
    if (!strcmp(routine, "mzd_echelonize_pluq")) return mzd_echelonize_pluq(matrix, 1);
    return mzd_echelonize(matrix, 1);
}

int main(int count, char **arguments) {
    if (count != 5) return 2;
    rci_t size = atoi(arguments[1]), rank = 0;
    FILE *in = fopen(arguments[3], "rb"), *out = fopen(arguments[4], "wb");
    if (!in || !out) return 2;
    mzd_t *given = mzd_init(size, size), *matrix = mzd_init(size, size);
    for (rci_t row = 0; row < size; row++)
        if (fread(mzd_row(given, row), size / 8, 1, in) != 1) return 2;

    double best = 1e9;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        mzd_copy(matrix, given);
        double start = cpu_seconds();
        rank = reduce(matrix, arguments[2]);
        double spent = cpu_seconds() - start;
        if (spent < best) best = spent;
    }
    for (rci_t row = 0; row < size; row++) fwrite(mzd_row(matrix, row), size / 8, 1, out);
    printf("rank %d\nseconds %.6f\n", rank, best);
    return fclose(out) != 0;
}
