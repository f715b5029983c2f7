"""The tilers of linalg."""
