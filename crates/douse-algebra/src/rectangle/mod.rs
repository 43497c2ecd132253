//! The plus-shaped stencil on a rectangle, over GF(2), in time linear in the cells.
