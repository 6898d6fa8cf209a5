//! Sound output through cpal.
