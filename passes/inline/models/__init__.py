"""The ops that the inliner must treat with care, in a module for each dialect."""
