"""A `Corpus` to distances, through the engine."""
