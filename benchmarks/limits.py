"""How long `gamehub check` takes to refuse a file that is past a limit, under a 1 GB memory cap.

Run: python -m benchmarks.limits [WORD]. Exits with 1 if a refusal is slow, large or unclear.
"""

import multiprocessing
import os
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

SECONDS, MEMORY = 2.0, 1024**3
MB = 1024 * 1024
FULL = 16 * MB - 200


def maze(row: str, rows: int) -> str:
    return 'game = "maze"\ngrid = """\n' + (row + "\n") * rows + '"""\n'


def windows(text: str, encoding: str = "utf-8") -> bytes:
    return text.replace("\n", "\r\n").encode(encoding)


def filled(head: str, piece: str, tail: str = "") -> str:
    """As large as a file may be."""
    return head + piece * (FULL // len(piece.encode())) + tail


def regions(count: int, borders: int, name: str = '"r{}"') -> str:
    def near(region: int) -> str:
        return ", ".join(name.format((region + n) % count) for n in range(1, borders + 1))

    lines = (f"{name.format(region)} = [{near(region)}]\n" for region in range(count))
    return 'game = "map"\n[neighbors]\n' + "".join(lines)


SNAKE = 'game = "snake"\n'
ACCENTS = "\u0315\u0300"
CASES: dict[str, Callable[[], str | bytes]] = {
    "File of 17 MB": lambda: "#" * (17 * MB),
    "Maze 2002x2002": lambda: maze("." * 2002, 2002),
    "Maze 4000x4000": lambda: maze("." * 4000, 4000),
    "Maze 2002x2001 in Chinese": lambda: maze("森  " * 1000 + "森森", 2001),
    "Maze 2002x2001, uneven, in Chinese": lambda: maze("森. " * 667 + "森", 2000)[:-4] + '森\n"""',
    "Maze, one row of 16 MB": lambda: maze("#" * FULL, 1),
    "Maze, 8 million rows": lambda: maze("#", FULL // 2),
    "Maze, CR line ends, 8 million rows": lambda: maze("#", FULL // 2).replace("\n", "\r"),
    "Maze, CRLF, 5 million rows": lambda: windows(maze("#", 5_000_000)),
    "Maze 2800x2800 in UTF-16": lambda: windows(maze("#" * 2800, 2800), "utf-16"),
    "Maze 2800x2800 in GBK": lambda: windows(maze("森" * 2800, 2800), "gbk"),
    "Maze 3900x3900, cut short": lambda: maze("#" * 3900, 3900)[:-4],
    "Maze, one cell with 4 million accents": lambda: maze("a" + ACCENTS * 2_000_000, 1),
    "Import of 65 MB": lambda: "#" * (65 * MB),
    "Import, 60 MB with CRLF": lambda: windows("#\n" * 20_000_000),
    "Import, 60 MB of UTF-16": lambda: windows(("#" * 5500 + "\n") * 5500, "utf-16"),
    "Import, 56 MB of Windows-1252": lambda: windows(("#" * 7500 + "\n") * 7500 + "aé", "cp1252"),
    "Maze, rows parted by \\n": lambda: filled('game = "maze"\ngrid = "', "#" * 3000 + "\\n", '"'),
    "Maze, array of long rows": lambda: filled('game="maze"\ngrid=[', f"'{'#' * 3000}',\n", "]"),
    "Maze, array of 4 million rows": lambda: filled('game = "maze"\ngrid = [', '"#",', "]"),
    "Maze, arrays of cells": lambda: filled('game="maze"\ngrid=[', f"[{'1,' * 2500}],\n", "]"),
    "Maze generated 1e9 wide": lambda: 'game = "maze"\n[generate]\nwidth = 1000000000\n',
    "Snake 101x101": lambda: SNAKE + "width = 101\nheight = 101\n",
    "Lianliankan 41x24": lambda: 'game = "link"\nlayout = """\n' + ("?" * 41 + "\n") * 24 + '"""',
    "Map, 20,001 regions": lambda: regions(20_001, 3),
    "Map, 150,000 regions": lambda: regions(150_000, 3),
    "Map, 520,000 borders": lambda: regions(20_000, 26),
    "Map, 520,000 borders, single quotes": lambda: regions(20_000, 26, "'r{}'"),
    "Map, 1.5 million borders": lambda: regions(20_000, 75),
    "Map, 1.5 million numbered borders": lambda: regions(20_000, 75, "{}"),
    "Map, 20,001st region in the last list": lambda: regions(20_000, 24)[:-2] + ', "last"]',
    "Title of 16 MB": lambda: filled(SNAKE + 'title = "', "a", '"'),
    "Title of 8 million escapes": lambda: filled(SNAKE + 'title = "', "\\t", '"'),
    "Number of 16 million digits": lambda: filled(SNAKE + "seed = ", "9"),
    "Number with 4 million accents": lambda: SNAKE + f'seed = "1{ACCENTS * 2_000_000}"',
    "16 million spaces after a key": lambda: filled(SNAKE + "width", " ", "= 101"),
    "4 million fractions in a list": lambda: filled(SNAKE + "a = [", "1.5,", "]"),
    "Key of 16 MB": lambda: filled(SNAKE, "k", " = 1"),
    "A million keys": lambda: SNAKE + "".join(f"k{n} = 1\n" for n in range(1_000_000)),
    "99,000 unknown keys": lambda: SNAKE + "".join(f"k{n} = 1\n" for n in range(99_000)),
    "8 million comments, then too wide": lambda: filled(SNAKE, "#\n", "width = 101"),
    "16 million blank lines, then too wide": lambda: filled(SNAKE, "\n", "width = 101"),
    "Lists nested 16 million deep": lambda: filled(SNAKE + "a = ", "["),
    "Tables nested 5 million deep": lambda: filled(SNAKE + "a = ", "{a="),
    "Key with 8 million dots": lambda: filled(SNAKE, "a.", "a = 1"),
    "Heading with 8 million dots": lambda: filled(SNAKE + "[", "a.", "a]"),
}


def write(name: str, path: Path) -> None:
    content = CASES[name]()
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def write_apart(name: str, path: Path) -> None:
    """In another process: a child starts as a copy of this one, whose memory would count as its."""
    writer = multiprocessing.get_context("fork").Process(target=write, args=(name, path))
    writer.start()
    writer.join()
    if writer.exitcode:
        sys.exit(f"Cannot write the file for: {name}")


def check(path: Path) -> tuple[int, float, float, str]:
    """The exit code, CPU seconds, peak megabytes and first message."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (8, 8))

    command = [sys.executable, "-m", "hub", "check", str(path)]
    environment = os.environ | {"GAMEHUB_HOME": str(path.parent), "LANGUAGE": "en"}
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        child = subprocess.Popen(
            command, stdout=output, stderr=output, preexec_fn=cap, env=environment
        )
        _pid, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        message = output.readline(1000).removeprefix(str(path))
    message = re.sub(r"^[:\d]+ ", "", message).strip()
    peak = usage.ru_maxrss / (MB if sys.platform == "darwin" else 1024)
    return child.returncode, usage.ru_utime + usage.ru_stime, peak, message


def main() -> int:
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "case.toml")
        path.write_text(SNAKE + "width = 1\n")
        floor = min(check(path)[1] for _run in range(3))
        print(f"A two-line file is refused in {floor:.2f} s of CPU time.\n")
        print("| File | CPU s | Times that | Peak MB | Message |\n|---|---|---|---|---|")
        for name in CASES:
            if all(word in name for word in sys.argv[1:]):
                path = Path(folder, "case.txt" if name.startswith("Import") else "case.toml")
                write_apart(name, path)
                code, seconds, peak, message = check(path)
                good = code == 2 and seconds <= SECONDS
                failed |= not good
                told = message[:90] if good else f"FAILED, exit {code}: {message[:90]}"
                row = f"| {name} | {seconds:.2f} | {seconds / floor:.1f} | {peak:.0f} | {told} |"
                print(row, flush=True)
    return failed


if __name__ == "__main__":
    sys.exit(main())
