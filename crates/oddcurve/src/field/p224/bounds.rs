//! The interval that test builds carry beside each element. It depends only on the operations
//! done, so one run of a formula checks its bounds for all inputs.

/// From `least` p up to, but not including, `most` p.
#[derive(Clone, Copy)]
pub struct Bounds {
    least: u32,
    most: u32,
}

impl Bounds {
    /// What a table may hold: any product with the least lift.
    pub const STORED: Self = Self { least: 0, most: 4 };

    pub fn product(lift: u32, factors: &[Self]) -> Self {
        assert!(lift.is_multiple_of(2) && (2..=1 << 14).contains(&lift));
        assert!(factors.iter().all(|factor| factor.most <= 1 << 15), "a factor may be too large");
        Self { least: lift - 2, most: lift + 2 }
    }

    pub fn lift(self, k: u32) -> Self {
        Self { least: self.least + k, most: self.most + k }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { least: self.least + other.least, most: self.most + other.most }
    }

    pub fn minus(self, other: Self) -> Self {
        assert!(self.least >= other.most, "a difference may be negative");
        Self { least: self.least - other.most, most: self.most - other.least }
    }

    pub fn either(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    pub fn check_stored(self) {
        assert!(self.most <= Self::STORED.most, "an element may be too large to store");
    }
}
