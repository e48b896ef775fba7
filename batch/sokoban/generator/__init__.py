"""Making levels."""

from batch.sokoban.generator.pulling import generate

__all__ = ["generate"]
