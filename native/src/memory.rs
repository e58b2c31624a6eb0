//! Staying within the heap and the stack that are left. Rust would end the process at either limit.
//!
//! The core leaves the call to Python instead, which may need less, and else raises `MemoryError`.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::object::Any;
use crate::stop::{require, Step, Stop};

/// Growing a vector, as `reserve`, `push` and `extend_from_slice` do, but without aborting.
pub trait Grow<T> {
    fn make_room(&mut self, count: usize) -> Step;
    fn add(&mut self, item: T) -> Step;
    fn add_all(&mut self, items: &[T]) -> Step
    where
        T: Copy;
}

impl<T> Grow<T> for Vec<T> {
    #[inline(always)]
    fn make_room(&mut self, count: usize) -> Step {
        #[cold]
        #[inline(never)]
        fn grow<T>(items: &mut Vec<T>, count: usize) -> Step {
            items.try_reserve(count).map_err(|_| Stop::Unsure)
        }
        if count > self.capacity() - self.len() {
            grow(self, count)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, item: T) -> Step {
        self.make_room(1)?;
        let length = self.len();
        // SAFETY: There is room for the item, and it is written before it is counted.
        unsafe {
            self.as_mut_ptr().add(length).write(item);
            self.set_len(length + 1);
        }
        Ok(())
    }

    #[inline(always)]
    fn add_all(&mut self, items: &[T]) -> Step
    where
        T: Copy,
    {
        self.make_room(items.len())?;
        let length = self.len();
        // SAFETY: There is room for the items, and they are written before they are counted.
        unsafe {
            let end = self.as_mut_ptr().add(length);
            end.copy_from_nonoverlapping(items.as_ptr(), items.len());
            self.set_len(length + items.len());
        }
        Ok(())
    }
}

/// Tell whether there is memory to load a table. PyO3's conversions cannot report a lack of it, so
/// this takes more than they will need, and gives it back just before they run.
pub fn has_room_for(table: &Any<'_>) -> bool {
    /// An allocator asks the system for this much at once, however little it needs itself.
    const SLACK: usize = 1 << 20;
    /// The format nests less deeply than this.
    const LEVELS: usize = 10;
    let mut room = Vec::<u8>::new();
    let has_room = room.make_room(SLACK + upper_size(table, LEVELS)).is_ok();
    std::hint::black_box(room);
    has_room
}

/// Return more bytes than a part of a table takes while it is loaded. A string is kept in several
/// forms, and each character may need an escape of six bytes.
fn upper_size(part: &Any<'_>, levels: usize) -> usize {
    let size_of = |item: Any<'_>| {
        levels
            .checked_sub(1)
            .map_or(0, |rest| upper_size(&item, rest))
    };
    let content = if let Ok(items) = part.cast_exact::<PyTuple>() {
        items.iter().map(size_of).sum()
    } else if let Ok(items) = part.cast_exact::<PyList>() {
        items.iter().map(size_of).sum()
    } else if part.is_exact_instance_of::<PyString>() {
        32 * part.len().unwrap_or(0)
    } else {
        0
    };
    256 + content
}

/// How much stack a call may use without asking how much there is. Few messages need more.
const FREE_STACK: usize = 4 * 1024;

/// How much stack is kept for Python: for a callback, a finalizer or a signal handler.
const RESERVED_STACK: usize = 64 * 1024;

/// The address down to which the stack may grow.
#[derive(Clone, Copy)]
pub struct StackLimit(usize);

#[inline(always)]
fn stack_address() -> usize {
    let local = std::mem::MaybeUninit::<u8>::uninit();
    local.as_ptr() as usize
}

impl StackLimit {
    #[inline(always)]
    pub fn new() -> Self {
        Self(stack_address().saturating_sub(FREE_STACK))
    }

    /// Stop unless there is room for another level. Every recursion passes through here.
    #[inline(always)]
    pub fn check(&mut self) -> Step {
        if stack_address() < self.0 {
            return self.lower();
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn lower(&mut self) -> Step {
        let remaining = stacker::remaining_stack().unwrap_or(0);
        require(remaining > RESERVED_STACK, Stop::Unsure)?;
        self.0 = stack_address().saturating_sub(remaining - RESERVED_STACK);
        Ok(())
    }
}
