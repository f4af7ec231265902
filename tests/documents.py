"""Made-up token lists for the engine's tests."""

import random


def random_documents(count, longest=40, words=30, tags=4, seed=0):
    """Skewed word frequencies and copied sentences reach both dense rows and postings."""
    rng = random.Random(seed)
    sentences = []

    def sentence(size):
        if sentences and rng.random() < 0.2:
            return rng.choice(sentences)[:size]
        numbers = [int(words * rng.random() ** 3) for _ in range(size)]
        sentences.append(
            [
                (f"w{n}", f"l{n // 2}", f"t{rng.randrange(tags)}", rng.random() < 0.6)
                for n in numbers
            ]
        )
        return sentences[-1]

    def document():
        left, doc = rng.randint(0, longest), []
        while left:
            doc.append(sentence(rng.randint(1, min(left, 25))))
            left -= len(doc[-1])
        return doc

    return [document() for _ in range(count)]


def tagged(tags):
    return [[("w", "w", str(tag), True) for tag in tags]]
