"""The handwriting reader's accuracy and speed: python benchmarks/handwriting.py FOLDER [--only PART] [--seed N]

docs/handwriting.md lists the files that FOLDER holds, with their credits, and the results.
"""

import argparse
import gzip
import io
import time
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import Image, ImageOps

import nnlib
from nnlib import handwriting

TUNED_ON = 5000  # MNIST's first test digits chose the settings, so only the rest are reported
TEXT = "01234\n56789"


def read_alone(network: nnlib.Network, picture: Image.Image) -> int:
    """The digit in the picture, or -1, which is always wrong, if scan finds none or several."""
    try:
        pixels = handwriting.scan(picture)
    except ValueError:
        return -1
    return int(network.predict(pixels)[0]) if len(pixels) == 1 else -1


def report(name: str, guesses: list[int] | np.ndarray, t: np.ndarray) -> None:
    right = np.equal(guesses, t)
    each = " | ".join(f"{100 * right[t == digit].mean():.1f}" for digit in range(10))
    print(f"| {name} | {len(t):,} | {right.mean():.1%} | {np.equal(guesses, -1).sum()} | {each} |", flush=True)


def accuracy(reader: nnlib.Network, folder: Path) -> None:
    def idx(name: str, header: int) -> np.ndarray:
        return np.frombuffer(gzip.decompress((folder / name).read_bytes()), np.uint8, offset=header)

    mnist = [Image.fromarray(image) for image in idx("t10k-images-idx3-ubyte.gz", 16).reshape(-1, 28, 28)[TUNED_ON:]]
    t = idx("t10k-labels-idx1-ubyte.gz", 8)[TUNED_ON:]
    print(f"| data | digits | right | not one digit | {' | '.join('0123456789')} |")
    report("MNIST as it comes", [read_alone(reader, picture) for picture in mnist], t)
    versions = {
        "16×16, no margin": lambda picture: ImageOps.pad(picture.crop(picture.getbbox()), (16, 16)),
        "280×280, dark on light": lambda picture: ImageOps.invert(picture.resize((280, 280))),
    }
    for name, change in versions.items():  # every fifth digit, for speed
        report(f"MNIST, {name}", [read_alone(reader, change(picture)) for picture in mnist[::5]], t[::5])

    rows = np.loadtxt(folder / "optdigits.tra", delimiter=",")
    report("`optdigits.tra`, raw rows", reader.predict(rows[:, :64]), rows[:, 64])
    pictures = [Image.fromarray((row[:64].reshape(8, 8) * 255 / 16).astype(np.uint8)) for row in rows]
    report("`optdigits.tra`, 8×8 pictures", [read_alone(reader, picture) for picture in pictures], rows[:, 64])

    lines = gzip.decompress((folder / "optdigits-orig.windep.gz").read_bytes()).decode().splitlines()
    bits = np.array([list(line) for line in lines if len(line) == 32 and set(line) <= {"0", "1"}]) == "1"
    labels = np.array([int(line) for line in lines if len(line.strip()) == 1 and line.strip().isdigit()])
    report("32×32 bitmaps", [read_alone(reader, Image.fromarray(b)) for b in bits.reshape(-1, 32, 32)], labels)

    network = nnlib.record(nnlib.train(nnlib.Network.random(), nnlib.load_digits())).network
    shrunk = [np.asarray(picture.resize((8, 8), Image.Resampling.BOX)).ravel() / 255 * 16 for picture in mnist]
    report("lesson 8's network, MNIST shrunk", network.predict(shrunk), t)
    report("lesson 8's network, MNIST scanned", [read_alone(network, picture) for picture in mnist], t)


def photo_file(size: tuple[int, int], kind: str) -> io.BytesIO:
    """The sample photo, enlarged, with a sensor's noise at the new size."""
    pillow_heif.register_heif_opener()
    levels = np.asarray(handwriting.photographed(TEXT).resize(size)).clip(0, 245)
    picture = Image.fromarray(levels + np.random.default_rng(0).integers(0, 10, (*size[::-1], 1), dtype=np.uint8))
    options = {"JPEG": {"quality": 92}, "PNG": {"compress_level": 1}, "HEIF": {"enc_params": {"preset": "ultrafast"}}}
    file = io.BytesIO()
    picture.save(file, kind, **options[kind])
    return file


def speed(reader: nnlib.Network) -> None:
    for size in (4032, 3024), (8064, 6048):
        for kind in "JPEG", "PNG", "HEIF":
            file, times = photo_file(size, kind), []
            for _ in range(3):
                start = time.process_time()
                digits = reader.predict(handwriting.scan(file))
                times.append(time.process_time() - start)
            megabytes = len(file.getvalue()) / 1e6
            print(f"{size} {kind}, {megabytes:.1f} MB: {np.median(times):.2f} s of CPU, read {digits}", flush=True)


TIME_THE_PAD = """cell => {
    window.delays = [];
    let lifted;
    cell.addEventListener("pointerup", () => (lifted = performance.now()), true);
    cell.addEventListener("load", () => requestAnimationFrame(() => delays.push(performance.now() - lifted)), true);
}"""


def pad() -> None:
    """From the pen lifting to the first frame after the new picture has loaded, in the notebook itself."""
    from browser import jupyterlab  # only this part needs Playwright

    with jupyterlab() as tab, tab() as lab:
        lab.open("extras/your_handwriting.ipynb")
        lab.run_all()
        cell = lab.cell(lab.indices("widget", "drawing_pad")[-1])
        canvas = cell.locator("canvas")
        canvas.wait_for()
        cell.evaluate(TIME_THE_PAD)
        for n in range(30):
            canvas.hover(position={"x": 100 + n, "y": 40})
            lab.page.mouse.down()
            for x, y in (200, 40), (150, 190):
                canvas.hover(position={"x": x + n, "y": y})
            with lab.picture_changes(cell):
                lab.page.mouse.up()
            lab.page.wait_for_timeout(150)
            with lab.picture_changes(cell):
                cell.get_by_role("button", name="Clear").click()
            lab.page.wait_for_timeout(150)
        delays = lab.page.evaluate("delays")[::2]
        print(
            f"pen up to new pixels, {len(delays)} strokes: median {np.median(delays):.0f} ms, worst {max(delays):.0f}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=["accuracy", "speed", "pad"])
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.only != "pad":
        start = time.process_time()
        reader = handwriting.train_reader(arguments.seed)
        print(f"train_reader: {time.process_time() - start:.1f} s of CPU")
    if arguments.only in (None, "accuracy"):
        accuracy(reader, arguments.folder)
    if arguments.only in (None, "speed"):
        speed(reader)
    if arguments.only in (None, "pad"):
        pad()
