//! `thread_local!`. The real one would give all of a model's threads the same value.

use std::cell::{Cell, RefCell};
use std::ptr;
use std::rc::Rc;

use super::AccessError;
use crate::engine::with;

#[derive(Debug)]
pub struct LocalKey<T: 'static> {
    init: fn() -> T,
}

/// `std::thread_local!` for a model's threads.
#[macro_export]
macro_rules! thread_local {
    ($($(#[$attribute:meta])* $visibility:vis static $name:ident: $type:ty = $init:expr);* $(;)?) => {$(
        $(#[$attribute])*
        $visibility static $name: $crate::thread::LocalKey<$type> = $crate::thread::LocalKey::new(|| $init);
    )*};
}

impl<T> LocalKey<T> {
    #[doc(hidden)]
    pub const fn new(init: fn() -> T) -> Self {
        Self { init }
    }

    pub fn with<F: FnOnce(&T) -> R, R>(&'static self, action: F) -> R {
        let key = ptr::from_ref(self).addr();
        let existing = with(|run| run.me().locals.iter().find(|local| local.0 == key).cloned());
        let (_, value) = existing.unwrap_or_else(|| {
            let local = (key, Rc::new((self.init)()) as _);
            with(|run| run.me().locals.push(Clone::clone(&local)));
            local
        });
        action(value.downcast_ref().expect("a key has one type"))
    }

    pub fn try_with<F: FnOnce(&T) -> R, R>(&'static self, action: F) -> Result<R, AccessError> {
        Ok(self.with(action))
    }
}

impl<T> LocalKey<Cell<T>> {
    pub fn get(&'static self) -> T
    where
        T: Copy,
    {
        self.with(Cell::get)
    }

    pub fn set(&'static self, value: T) {
        self.replace(value);
    }

    pub fn take(&'static self) -> T
    where
        T: Default,
    {
        self.with(Cell::take)
    }

    pub fn replace(&'static self, value: T) -> T {
        self.with(|cell| cell.replace(value))
    }
}

impl<T> LocalKey<RefCell<T>> {
    pub fn with_borrow<F: FnOnce(&T) -> R, R>(&'static self, action: F) -> R {
        self.with(|cell| action(&cell.borrow()))
    }

    pub fn with_borrow_mut<F: FnOnce(&mut T) -> R, R>(&'static self, action: F) -> R {
        self.with(|cell| action(&mut cell.borrow_mut()))
    }

    pub fn set(&'static self, value: T) {
        self.replace(value);
    }

    pub fn take(&'static self) -> T
    where
        T: Default,
    {
        self.with(RefCell::take)
    }

    pub fn replace(&'static self, value: T) -> T {
        self.with(|cell| cell.replace(value))
    }
}
