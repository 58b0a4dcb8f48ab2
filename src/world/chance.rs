//! Seeded chance, as a seed and a count of draws, so that it is saved and undone like any number.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Chance {
    pub seed: u64,
    pub draws: u64,
}

impl Chance {
    /// A number from 0 up to but not including 1.
    pub fn draw(&mut self) -> f64 {
        let mut generator = ChaCha8Rng::seed_from_u64(self.seed);
        generator.set_word_pos(u128::from(self.draws) * 2);
        self.draws = self.draws.wrapping_add(1);
        (generator.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }
}
