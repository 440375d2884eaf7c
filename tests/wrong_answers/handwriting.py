"""Wrong answers to the handwriting exercises: (exercise, body of the function, words of its diagnosis)."""

SHIFT = "old = x.reshape(-1, 8, 8)\nnew = np.zeros_like(old)\n"

WRONG_ANSWERS = [
    ("crop_to_ink", "r, c = np.nonzero(ink)\nreturn ink[min(r):max(r), min(c):max(c)]", "last row and column of ink"),
    ("crop_to_ink", "x, y = np.where(ink)\nreturn ink[min(y):max(y) + 1, min(x):max(x) + 1]", "first index picks rows"),
    ("crop_to_ink", "return ink[ink.sum(1) > 0][:, ink.sum(0) > 0]", "inside the digit"),
    ("block_counts", "return bitmap.reshape(len(bitmap) // size, size, -1, size).mean((1, 3))", "averaging each block"),
    ("block_counts", "return bitmap[0::size, 0::size]", "one pixel from each block"),
    ("shift_right", "return np.roll(x, 1, 1)", "coming back on the left"),
    ("shift_right", SHIFT + "new[:, 1:] = old[:, :-1]\nreturn new.reshape(-1, 64)", "moves the ink down"),
    ("shift_right", SHIFT + "new[..., :7] = old[..., 1:]\nreturn new.reshape(-1, 64)", "moves the ink left"),
    ("shift_right", SHIFT + "new[..., 1:] = old[..., :7]\nreturn new", "each one as a flat row"),
    ("crop_to_ink", "r, c = np.nonzero(ink)\nreturn ink[r[0]:r[-1] + 1, c[0]:c[-1] + 1]", "aren't in order"),
]
