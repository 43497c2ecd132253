// The lightest word of a binary coset by a Gray walk: a row is added and the ones are counted, for every word.
//
// Compile with -DCELLS=N, the 64-bit cells of a word, so that the loops unroll. The file holds the rows and then a word
// of the coset, as little-endian cells.
#include <stdint.h>
#include <stdio.h>

#include "clock.h"

static uint64_t rows[65][CELLS];

static inline unsigned weigh_sum(const uint64_t *word, const uint64_t *added) {
    unsigned weight = 0;
#pragma GCC unroll 64
    for (int cell = 0; cell < CELLS; cell++) weight += __builtin_popcountll(word[cell] ^ added[cell]);
    return weight;
}

int main(int count, char **arguments) {
    FILE *file = count == 2 ? fopen(arguments[1], "rb") : NULL;
    if (!file) return 2;
    int rank = (int)fread(rows, sizeof rows[0], 65, file) - 1;
    if (rank < 2 || rank > 63) return 2;

    // The last two rows are tried in all four ways on each word of the walk, which spares most of the stores.
    uint64_t word[CELLS], ways[4][CELLS];
    for (int cell = 0; cell < CELLS; cell++) {
        word[cell] = rows[rank][cell];
        for (int way = 0; way < 4; way++)
            ways[way][cell] = (way & 1 ? rows[rank - 1][cell] : 0) ^ (way & 2 ? rows[rank - 2][cell] : 0);
    }

    double start = cpu_seconds();
    unsigned least = -1;
    for (uint64_t step = 1; step <= UINT64_C(1) << (rank - 2); step++) {
        for (int way = 0; way < 4; way++) {
            unsigned weight = weigh_sum(word, ways[way]);
            if (weight < least) least = weight;
        }
        const uint64_t *row = rows[__builtin_ctzll(step)];
        for (int cell = 0; cell < CELLS; cell++) word[cell] ^= row[cell];
    }
    printf("weight %u\nseconds %f\n", least, cpu_seconds() - start);
    return 0;
}
