"""Coverage-guided fuzzing of the level readers: `tox -e fuzz -- -max_total_time=600`.

Options are libFuzzer's. The corpus and any failing input are kept in build/fuzz/.
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["batch", "gzip", "zipfile"]):
    from tests.sokoban.formats.properties import check_any_bytes
    from tests.sokoban.formats.seeds import SEEDS

FOLDER = Path("build/fuzz")
WORDS = [
    "Title:",
    "Comment:",
    "Comment-End:",
    "Solution",
    "#####\\x0a",
    "#@$.#\\x0a",
    "<L>",
    "</L>",
]


def main():
    corpus, dictionary = FOLDER / "corpus", FOLDER / "words"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS):
        (corpus / f"seed-{number}").write_bytes(seed)
    dictionary.write_text("".join(f'"{word}"\n' for word in WORDS))
    options = [f"-dict={dictionary}", f"-artifact_prefix={FOLDER}/", "-max_len=600", "-timeout=5"]
    atheris.Setup([sys.argv[0], *options, *sys.argv[1:], str(corpus)], check_any_bytes)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
