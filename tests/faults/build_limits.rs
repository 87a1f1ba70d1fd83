//! Builds that fail half way, or whose definitions ask for too much.
