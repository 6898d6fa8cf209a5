//! Files kept in the user's folder.
