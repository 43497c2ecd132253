// ntl_nullity FIRST LAST: the nullity of each n x n board, as the degree of gcd(f_n(x), f_n(x + 1)) by NTL.
// Prints a line `n nullity` for each, then the CPU time.
#include <NTL/GF2X.h>

#include <cstdio>
#include <cstdlib>

#include "clock.h"

using NTL::GF2X;

// The Fibonacci polynomials F_k(t) and F_(k+1)(t), where t is x or x + 1, and f_k is F_(k+1).
struct Fibonacci {
    bool plus_one;
    GF2X low, high{NTL::INIT_MONO, 0};

    Fibonacci(long k, bool plus_one) : plus_one(plus_one) {
        for (int bit = NTL::NumBits(k) - 1; bit >= 0; bit--) {
            GF2X middle = sqr(low + high);
            low = times_t(sqr(low));
            high = middle;
            if (k >> bit & 1) step();
        }
    }

    GF2X times_t(const GF2X &poly) const { return plus_one ? MulByX(poly) + poly : MulByX(poly); }

    void step() {
        low += times_t(high);
        swap(low, high);
    }
};

int main(int count, char **arguments) {
    if (count != 3) return 2;
    long first = atol(arguments[1]), last = atol(arguments[2]);
    double start = cpu_seconds();
    Fibonacci across(first, false), down(first, true);
    for (long n = first; n <= last; n++, across.step(), down.step())
        printf("%ld %ld\n", n, deg(GCD(across.high, down.high)));
    printf("seconds %.6f\n", cpu_seconds() - start);
}
