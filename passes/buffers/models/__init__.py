"""How each dialect's ops are bufferized: the models of `Bufferizable`."""
