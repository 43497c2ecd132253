//! Searches for the code whose words are sums of whole rows and columns of a matrix.
