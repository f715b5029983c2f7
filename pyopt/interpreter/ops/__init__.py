"""What each op does at run time, a module a dialect, imported when one of its ops first runs."""

from . import common as common
