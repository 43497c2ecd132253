// What the Berlekamp peers share. A board comes as a file of rows of 0 and 1, and LANES is at least its width.
#pragma once
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"

// Signed column sums, a byte each.
typedef int8_t sums __attribute__((vector_size(LANES)));

static sums rows[64];
static int height, width;

static void read_board(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) exit(2);
    for (char line[128]; height < 64 && fscanf(file, "%127s", line) == 1; height++) {
        width = strlen(line);
        if (width > LANES) exit(2);
        for (int column = 0; column < width; column++) rows[height][column] = line[column] == '1' ? -1 : 1;
    }
    fclose(file);
}

#ifdef __AVX2__
#include <immintrin.h>

static inline int magnitude(sums value) {
    __m256i parts[LANES / 32];
    memcpy(parts, &value, LANES);
    __m256i sizes = _mm256_abs_epi8(parts[0]);
    for (int part = 1; part < LANES / 32; part++) sizes = _mm256_add_epi8(sizes, _mm256_abs_epi8(parts[part]));
    __m256i quarters = _mm256_sad_epu8(sizes, _mm256_setzero_si256());
    __m128i halves = _mm_add_epi64(_mm256_castsi256_si128(quarters), _mm256_extracti128_si256(quarters, 1));
    return _mm_cvtsi128_si32(_mm_add_epi64(halves, _mm_unpackhi_epi64(halves, halves)));
}
#else
static inline int magnitude(sums value) {
    int total = 0;
    for (int column = 0; column < LANES; column++) total += abs(value[column]);
    return total;
}
#endif

static void report(int excess, double started) {
    printf("seconds %f\nlit %d\n", cpu_seconds() - started, (height * width - excess) / 2);
}
