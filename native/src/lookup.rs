//! Finding a name among the few that a table lists.

/// Compare two names. They are short, so this is quicker than a call to `memcmp`.
#[inline(always)]
pub fn same(a: &[u8], b: &[u8]) -> bool {
    #[inline(always)]
    fn same_ends<const N: usize>(a: &[u8], b: &[u8]) -> bool {
        a.first_chunk::<N>() == b.first_chunk::<N>() && a.last_chunk::<N>() == b.last_chunk::<N>()
    }
    a.len() == b.len()
        && match a.len() {
            4..8 => same_ends::<4>(a, b),
            8..16 => same_ends::<8>(a, b),
            16..=32 => same_ends::<16>(a, b),
            _ => a == b,
        }
}

/// A hash table that never changes. Input adds nothing to it, so a weak hash does no harm.
pub struct Lookup<T> {
    buckets: Vec<Option<(Box<[u8]>, T)>>,
}

#[inline(always)]
fn hash(name: &[u8]) -> usize {
    let word = match (name.first_chunk::<4>(), name.last_chunk::<4>()) {
        (Some(&first), Some(&last)) => {
            u64::from(u32::from_le_bytes(first)) << 24 ^ u64::from(u32::from_le_bytes(last))
        }
        _ => name
            .iter()
            .fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    let mixed = (word + name.len() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed >> 32 ^ mixed >> 50) as usize
}

impl<T> Lookup<T> {
    /// If a name comes twice, the first entry counts.
    pub fn new(entries: Vec<(String, T)>) -> Self {
        let size = (entries.len() * 3).next_power_of_two();
        let mut buckets: Vec<_> = (0..size).map(|_| None).collect();
        for (name, value) in entries {
            let mut at = hash(name.as_bytes()) % size;
            while buckets[at].is_some() {
                at = (at + 1) % size;
            }
            buckets[at] = Some((name.into_bytes().into(), value));
        }
        Self { buckets }
    }

    #[inline(always)]
    pub fn get(&self, name: &[u8]) -> Option<&T> {
        let mut at = hash(name);
        loop {
            let (known, value) = self.buckets[at & (self.buckets.len() - 1)].as_ref()?;
            if same(known, name) {
                return Some(value);
            }
            at += 1;
        }
    }
}
