"""The ops that can reach through a view: the models of `Access`."""
