//! Speaker, FM and sample channels.
