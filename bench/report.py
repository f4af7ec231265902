"""The report's size, and how long Chromium takes to open it and to answer a search."""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

from common import records_from_arguments
from playwright.sync_api import sync_playwright

import evicluster as ec

ROUNDS = 5


def main() -> None:
    records = records_from_arguments(__doc__, 20_000)
    with tempfile.NamedTemporaryFile(suffix=".html") as file, sync_playwright() as playwright:
        ec.cluster(records).write(path := Path(file.name))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        opened, searched = [], []
        for _ in range(ROUNDS):
            page, start = browser.new_page(offline=True), time.perf_counter()
            page.goto(path.as_uri())
            page.wait_for_selector("#search:enabled")
            opened.append(time.perf_counter() - start)
            page.fill("#search", records[-1].title)
            page.wait_for_selector("#papers summary")
            searched.append(time.perf_counter() - start)
            page.close()
        print(f"{len(records):,} records, {path.stat().st_size / 1e6:.1f} MB")
    for name, times in (("controls ready", opened), ("a search answered", searched)):
        print(f"{name}: median {statistics.median(times):.2f} s, worst {max(times):.2f} s")


if __name__ == "__main__":
    main()
