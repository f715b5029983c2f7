"""The dialects, a module or a package each. The registry imports them on demand."""
