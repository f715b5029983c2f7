"""The memref dialect, as ops on descriptors."""

from . import access, allocation, views

__all__ = ["access", "allocation", "views"]
