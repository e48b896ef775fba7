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
OTHERS = [
    "1 #####\n2 #PXO#\n3 #####\n\n+ + + + +\n+ * @ X +\n+ + + + +\n\0\n",
    '{"a": {"id": 1, "rows": ["#####", "#@$.#", "#####"]}, "b": {"rows": "5#|#@$.#|5#"}}',
    '{"grid": [[0,0,0,0,0], [0,5,4,2,0], [0,0,0,0,0]], "moves": "R"}\n{"grid": null}\n',
    'id;board;solution\n1;"#####\n#@$.#\n#####";R\n2;5#|#@$.#|5#;\n',
    ";; #####\n;; #@$.#\n;; #####\n(define (problem p) (:init))",
    "LEGEND\n. = Background\nP = Player\n* = Crate\nO = Target\nLEVELS\n(x)\n.P*O\n",
]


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
    *map(str.encode, OTHERS),
]
