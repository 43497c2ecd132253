//! Polynomials over GF(2).
