// measure REPORT PROGRAM ARGUMENT...: runs the program, and writes its wall seconds, CPU seconds and peak bytes.
// A child's peak memory starts at its parent's, so the parent has to be as small as this.
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "clock.h"

#ifdef __APPLE__
#define MEMORY_UNIT 1L
#else
#define MEMORY_UNIT 1024L
#endif

static double seconds(struct timeval time) { return time.tv_sec + time.tv_usec * 1e-6; }

int main(int count, char **arguments) {
    FILE *report = count > 2 ? fopen(arguments[1], "w") : NULL;
    if (!report) return 126;
    double start = wall_seconds();
    pid_t child = fork();
    if (child == 0) {
        execvp(arguments[2], arguments + 2);
        perror(arguments[2]);
        _exit(127);
    }
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) return 126;
    double cpu = seconds(usage.ru_utime) + seconds(usage.ru_stime);
    fprintf(report, "%.6f %.6f %ld\n", wall_seconds() - start, cpu, usage.ru_maxrss * MEMORY_UNIT);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
