"""Makes the few learnt files that ship with the engine."""
