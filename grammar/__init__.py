"""The Lark grammars: the core language, and one file a dialect."""
