"""Wrong answers to the clinic's exercises: (exercise, body of the function, words of its diagnosis)."""

WRONG_ANSWERS = [
    ("dead_neurons", "return (z == 0).all(axis=1).sum()", "You count rows"),
    ("dead_neurons", "return (z == 0).any(axis=0).sum()", "silent for some image"),
    ("dead_neurons", "return np.count_nonzero(z == 0)", "every 0 in the table"),
    ("dead_neurons", "return np.count_nonzero(z.sum(axis=0))", "the living ones"),
    ("dead_neurons", "return (z.sum(axis=0) == 0).mean()", "their share"),
    ("shuffle_together", "return rng.permutation(x), rng.permutation(t)", "out of step"),
    ("shuffle_together", "return x, t", "nothing has moved"),
    ("shuffle_together", "return x[::-1], t[::-1]", "follows a pattern"),
    ("shuffle_together", "i = rng.choice(len(x), len(x))\nreturn x[i], t[i]", "turn up twice"),
    ("shuffle_together", "i = rng.permutation(len(x))\nreturn t[i], x[i]", "images should come first"),
    ("shuffle_together", "return rng.permuted(x, axis=1), t", "pixels have been moved"),
    ("shuffle_together", "return x[rng.permutation(len(x))]", "Return two things"),
    ("shuffle_together", "rng.shuffle(x)\nrng.shuffle(t)\nreturn x, t", "changed its input `x`"),
    ("spread_for", "return np.sqrt((x**2).sum(axis=1).mean()) * size", "need smaller weights"),
    ("spread_for", "return size / (x**2).sum(axis=1).mean()", "square root is missing"),
    ("spread_for", "return size / np.linalg.norm(x)", "more data would mean smaller weights"),
    ("spread_for", "return size / (x * x).mean() ** 0.5", "average over the pixels too"),
    ("spread_for", "return size / (x**2).sum(axis=0).mean() ** 0.5", "add down the columns"),
    ("spread_for", "return size / np.linalg.norm(x, axis=1).mean()", "take the square root last"),
    ("dead_neurons", "return (np.ptp(z, axis=0) == 0).sum()", "never change"),
    (
        "shuffle_together",
        "order = np.random.default_rng(1).permutation(len(x))\nreturn x[order], t[order]",
        "never draws from `rng`",
    ),
]
