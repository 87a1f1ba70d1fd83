//! Writes WAV and Ogg files.
