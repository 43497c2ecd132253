//! The one random generator, named so that a seed means the same on every machine.

use rand::SeedableRng;

/// The generator behind every seeded choice.
pub type Generator = rand_xoshiro::Xoshiro256PlusPlus;

/// The generator that `seed` names.
pub fn seeded(seed: u64) -> Generator {
    Generator::seed_from_u64(seed)
}
