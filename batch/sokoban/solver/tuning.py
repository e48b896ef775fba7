from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

KNOBS: Final = vec[i64](
    [4, 20, 10, 20, 8, 12, 1, 1, 0, 1, 1, 1, 100, 3, 7, 0, 20_000, 400_000, 6_000] + [0] * 40
)
STATS: Final = vec[i64]([0] * 40)
