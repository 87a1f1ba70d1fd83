//! Scripts and levels that ask for too much.
