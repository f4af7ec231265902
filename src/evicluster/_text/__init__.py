"""Records to a `Corpus`: cleaning, spaCy and the annotation cache."""
