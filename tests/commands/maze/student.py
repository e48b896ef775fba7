"""A stand-in for a student's a_maze_ing.py: `student.py CONFIG HABIT`."""

import sys
import time
from pathlib import Path

config_path, habit = sys.argv[1:]
lines = Path(config_path).read_text().splitlines()
config = dict(line.split("=", 1) for line in lines if "=" in line)
seed = int(config["RNG"] if habit == "own-key" else config["SEED"])

PERFECT = ["d53\nd56", "b93\nc6e", "93b\nec6"]
PATHS = ["EES", "SENES", "ESE"]
grid, path = (PERFECT[seed % 3], PATHS[seed % 3])
if config["PERFECT"] == "False" and habit != "never-braids":
    grid, path = "913\nc46", "EES"
if habit == "holes" and seed == 2:
    grid = "8" + grid[1:]
if habit == "garbage":
    grid = "50%/\nno"
text = f"{grid}\n\n{config['ENTRY']}\n{config['EXIT']}\n{path}\n"

if habit == "crash":
    sys.exit(f"no colour {config.get('COLOUR')}")
if habit == "hang":
    time.sleep(60)
with Path(config["OUTPUT_FILE"]).open("w") as file:
    if habit == "slow-writer":
        file.write(text[:-2])
        file.flush()
        time.sleep(0.4)
        text = text[-2:]
    file.write(text)
if habit == "menu":
    input("1. again  2. quit")
if habit == "window":
    time.sleep(30)
    Path(config["OUTPUT_FILE"]).unlink()  # fails a test that waited for the window to close
