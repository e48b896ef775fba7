from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

KNOBS: Final = vec[i64]([3, 30, 10, 25, 10, 12, 2, 1, 0, 4, 0, 1, 1, 3] + [0] * 40)
STATS: Final = vec[i64]([0] * 40)
