"""The columns that open every listing of levels."""

from batch.report.listing import Column

LEVEL = (
    Column("collection", "Collection", "choice"),
    Column("level", "Level", "count", "always"),
    Column("title", "Title", "text"),
)
STATUS = Column("status", "Status", "status", "always")
DETAIL = Column("detail", "", "text", "player")
