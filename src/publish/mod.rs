//! Parallel builds, the cache, budgets and atomic writes.
