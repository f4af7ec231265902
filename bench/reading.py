"""Time and peak memory of reading invented PubMed XML: 20,000 and 200,000 records, or as given."""

import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from eutils import article

READ = """
import resource, sys, time, evicluster
start = time.perf_counter()
count = len(evicluster.read(sys.argv[1]))
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
print(f"{count:,} records: {time.perf_counter() - start:.1f} s, {peak:,.0f} MB")
"""
# Elements that are not read, as in real records; a kept parse tree would show in the peak.
REFERENCES = "<Reference><Citation>An invented citation.</Citation></Reference>" * 40

for count in map(int, sys.argv[1:] or (20_000, 200_000)):
    with tempfile.NamedTemporaryFile("w") as file:
        file.write("<PubmedArticleSet>\n")
        for pmid in range(1, count + 1):
            text = article(pmid, f"Title {pmid}", "An invented sentence. " * 60, "Review")
            file.write(text.replace("</PubmedArticle>", f"{REFERENCES}</PubmedArticle>\n"))
        file.write("</PubmedArticleSet>")
        file.flush()
        print(f"{Path(file.name).stat().st_size / 1e6:,.0f} MB file", end=", ", flush=True)
        subprocess.run([sys.executable, "-c", READ, file.name], check=True)
