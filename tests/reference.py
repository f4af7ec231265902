"""The fifteen metrics of docs/metrics.md in plain Python, written to be read."""

import math
from collections import Counter
from itertools import combinations

WORD, LEMMA, TAG, EFFECTIVE = range(4)


def stream(doc, field, effective_only=False):
    return [[t[field] for t in sentence if t[EFFECTIVE] or not effective_only] for sentence in doc]


def flat(sentences):
    return [item for sentence in sentences for item in sentence]


def ratio(numerator, denominator):
    return numerator / denominator if denominator else 0.0


def count_in(items, others):
    others = set(others)
    return sum(item in others for item in items)


def overlap(a, b):
    return ratio((count_in(a, b) + count_in(b, a)) / 2, max(len(a), len(b)))


def set_overlap(a, b):
    return ratio(len(set(a) & set(b)), min(len(set(a)), len(set(b))))


def jaccard(a, b):
    return ratio(len(set(a) & set(b)), len(set(a) | set(b)))


def cosine(a, b):
    a, b = Counter(a), Counter(b)
    return ratio(sum(a[x] * b[x] for x in a), math.hypot(*a.values()) * math.hypot(*b.values()))


def windows(sentences, size):
    return [tuple(s[i : i + size]) for s in sentences for i in range(len(s) - size + 1)]


def sequences(a, b):
    """Sequence frequency and longest sequence."""
    longest_sentence = max(map(len, a + b), default=0)
    shares = longest = 0
    for size in range(2, longest_sentence + 1):
        in_a, in_b = windows(a, size), windows(b, size)
        shares += ratio(count_in(in_a, in_b), len(in_a)) + ratio(count_in(in_b, in_a), len(in_b))
        if count_in(in_a, in_b):
            longest = size
    return ratio(shares / 2, longest_sentence), ratio(longest, longest_sentence)


def alignment(a, b, match, mismatch, gap):
    line = [j * gap for j in range(len(b) + 1)]
    for i, x in enumerate(a, 1):
        above, line = line, [i * gap]
        for j, y in enumerate(b, 1):
            diagonal = above[j - 1] + (match if x == y else mismatch)
            line.append(max(diagonal, above[j] + gap, line[-1] + gap))
    return ratio(max(line[-1], 0), match * max(len(a), len(b)))


def metrics(doc_a, doc_b, scores=(1, 0, 0)):
    def both(field, effective_only=False):
        return stream(doc_a, field, effective_only), stream(doc_b, field, effective_only)

    words, lemmas, tags = ([*map(flat, both(field))] for field in (WORD, LEMMA, TAG))
    effective_words, effective_lemmas = ([*map(flat, both(f, True))] for f in (WORD, LEMMA))
    return [
        overlap(*words),
        overlap(*lemmas),
        set_overlap(*effective_lemmas),
        *sequences(*both(WORD)),
        *sequences(*both(WORD, True)),
        *sequences(*both(TAG)),
        alignment(*tags, *scores),
        jaccard(*words),
        jaccard(*effective_lemmas),
        ratio(min(map(len, words)), max(map(len, words))),
        cosine(*effective_lemmas),
        set_overlap(*(set(combinations(items, 2)) for items in effective_words)),
    ]
