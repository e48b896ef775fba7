"""Small files in each format, from which the seeded tests and the fuzzer make broken ones."""

import gzip
import io
import zipfile

TEXT = (
    "Title: set\n\n; 1\n ####\n##  #\n#@$.#\n#####\n#####\n#+$ #\n#####\n"
    "Comment:\n#\nComment-End:\n"
    "\nSolution\nR\n\n'two'\n>\t###\n>\t-\n>\t#pb.#\n\n 2(2#)#|#@2(-*)#|-6#\n"
)
SLC = (
    '<?xml version="1.0"?>\n<SokobanLevels><Level Id="a&amp;b">'
    "<L>#####</L><L>#@$.#</L><L>#####</L></Level></SokobanLevels>"
)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()


SEEDS = [
    TEXT.encode(),
    TEXT.encode("utf-16"),
    SLC.encode(),
    gzip.compress(TEXT.encode(), mtime=0),
    zipped({"a/1": TEXT, "b": SLC}),
    zipped({"a": "5#|#@$.#|5#"}, zipfile.ZIP_STORED),
]
