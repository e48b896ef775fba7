"""Paint a scene into a Pillow image."""

from collections.abc import Iterable, Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from batch.maze.pictures.layout import WHITE
from batch.maze.pictures.shapes import (
    Pixels,
    Polygon,
    Polyline,
    Position,
    Scene,
    Segments,
    Shape,
    Text,
)

# Pillow does not smooth edges, so a picture up to this size is painted double and then halved.
MOST_PIXELS_SMOOTHED = 4_000_000


def paint(scene: Scene) -> Image.Image:
    scale = 2 if scene.width * scene.height <= MOST_PIXELS_SMOOTHED else 1
    image = Image.new("RGB", (scene.width * scale, scene.height * scale), WHITE)
    paint_on(image, scene.shapes, scale)
    return image.reduce(scale) if scale > 1 else image


def paint_on(image: Image.Image, shapes: Iterable[Shape], scale: int = 1) -> Image.Image:
    canvas = ImageDraw.Draw(image)
    for shape in shapes:
        if isinstance(shape, Pixels):
            size = shape.width, len(shape.indices) // shape.width
            image.paste(Image.frombytes("P", size, shape.indices), shape.corner)
        else:
            _paint_shape(canvas, shape, scale)
    return image


def _paint_shape(canvas: ImageDraw.ImageDraw, shape: Shape, scale: int) -> None:
    def scaled(points: Sequence[Position]) -> list[Position]:
        return [(x * scale, y * scale) for x, y in points]

    match shape:
        case Polygon(corners, colour):
            canvas.polygon(scaled(corners), colour)
        case Polyline(points, width, colour):
            canvas.line(scaled(points), colour, max(1, round(width * scale)))
            if width * scale > 2:
                for point in scaled(points):
                    canvas.circle(point, width * scale / 2 - 1, colour)
        case Segments(lines, width, colour):
            thickness = round(width * scale)
            before = round(width // 2 * scale)
            after = thickness - before - 1
            for x1, y1, x2, y2 in lines:
                box = (
                    x1 * scale - before,
                    y1 * scale - before,
                    x2 * scale + after,
                    y2 * scale + after,
                )
                canvas.rectangle(box, colour)
        case Text((x, y), text, size, colour):
            canvas.text((x * scale, y * scale), text, colour, _font(size * scale), anchor="ls")


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
