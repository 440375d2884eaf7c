"""From a file to a grid of grey levels, the right way up and small enough to search quickly."""

import math
import os
import warnings
from typing import BinaryIO

import numpy as np
import pillow_heif
from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

from nnlib.handwriting.grids import Grid

Source = str | os.PathLike[str] | BinaryIO | Image.Image

FORMATS = ["PNG", "JPEG", "WEBP", "TIFF", "HEIF", "GIF", "BMP"]
MAX_MEGAPIXELS = 80
WORKING_PIXELS = 1_500_000  # on a photo of a whole A4 sheet, about five pixels to the millimetre
TOO_LARGE = f"This picture is too large: the limit is {MAX_MEGAPIXELS} megapixels. Crop it, or save a smaller copy."


def open_grey(source: Source) -> Grid:
    """The picture's brightness, from 0 (black) to 1 (white)."""
    if not isinstance(source, str | os.PathLike | Image.Image) and not hasattr(source, "read"):
        raise ValueError(
            f"Give a file name, an open file or a Pillow image, not {type(source).__name__}. "
            "PIL.Image.fromarray turns an array into an image, and io.BytesIO turns bytes into a file."
        )
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            return open_grey(file)
    picture = decode(source)
    grey = flatten(picture)
    grey = grey.resize(working_size(grey), Image.Resampling.BOX)
    grey.getexif()[0x0112] = picture.getexif().get(0x0112, 1)  # the orientation: turning a small copy is quicker
    levels = np.asarray(ImageOps.exif_transpose(grey), dtype=np.float32)
    if grey.mode == "L":
        return levels / np.float32(255)
    levels = np.nan_to_num(levels, posinf=0, neginf=0).clip(0)
    return levels / next((white for white in (1, 255, 4095, 65535) if levels.max() <= white), levels.max())


def decode(source: BinaryIO | Image.Image) -> Image.Image:
    pillow_heif.register_heif_opener()
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of size and damage, which are refused below
            picture = source if isinstance(source, Image.Image) else Image.open(source, formats=FORMATS)
            if picture.width * picture.height > MAX_MEGAPIXELS * 1e6:
                raise Image.DecompressionBombError
            if picture is not source:  # a JPEG can be decoded straight to a smaller size
                picture.draft("L", working_size(picture))
            picture.load()
            picture.getexif()
    except Image.DecompressionBombError:
        raise ValueError(TOO_LARGE) from None
    except UnidentifiedImageError:
        raise ValueError(
            "This file is not a picture, or its start is cut off or damaged. "
            "Use a PNG, JPEG, WebP, TIFF, HEIC, GIF or BMP."
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:  # each decoder has its own
        raise ValueError("This picture's file is cut off or damaged. Try saving or copying it again.") from error
    if 0 in picture.size:
        raise ValueError("This picture is blank: it has no pixels.")
    return picture


def working_size(picture: Image.Image) -> tuple[int, int]:
    scale = min(math.sqrt(WORKING_PIXELS / (picture.width * picture.height)), 1)
    return math.ceil(scale * picture.width), math.ceil(scale * picture.height)


def flatten(picture: Image.Image) -> Image.Image:
    """One grey layer. Whatever is transparent becomes paper that contrasts with the rest."""
    if picture.mode.startswith(("I", "F")):  # converting these to 8 bits would clip them, not scale them
        return Image.fromarray(np.asarray(picture, dtype=np.float32))
    if picture.mode == "LAB":
        return picture.getchannel("L")
    if not picture.has_transparency_data:
        return picture.convert("L")
    layers = picture.convert("RGBA") if picture.mode != "La" else picture.convert("LA")
    grey, alpha = layers.convert("L"), layers.getchannel("A")
    if is_only_strokes(alpha):
        return ImageOps.invert(alpha)  # whatever their colours
    visible = grey.histogram(mask=alpha)
    return Image.composite(grey, Image.new("L", grey.size, 255 * (sum(visible[:160]) >= sum(visible[160:]))), alpha)


def is_only_strokes(alpha: Image.Image) -> bool:
    """Is the opaque part writing, and not a sheet with writing on it? A sheet fills most of its box."""
    box = alpha.getbbox()
    return box is not None and alpha.getextrema()[1] == 255 and ImageStat.Stat(alpha.crop(box)).mean[0] < 0.35 * 255
