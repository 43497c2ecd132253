// The clocks with which peers time their work, leaving out their input and output.
#pragma once
#include <time.h>

static inline double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

static inline double wall_seconds(void) { return read_clock(CLOCK_MONOTONIC); }

static inline double cpu_seconds(void) { return read_clock(CLOCK_PROCESS_CPUTIME_ID); }
