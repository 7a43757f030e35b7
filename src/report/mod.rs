//! Where the bytes went.
