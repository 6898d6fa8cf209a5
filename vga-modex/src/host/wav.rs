//! Sound output to a WAV file.
