"""Facts about IR. An analysis asks interfaces, changes nothing, and says "unknown" when unsure."""
