//! `modex run`.
