import sys
from pathlib import Path

# The scaled formats' binding, and torchao's recipes as the benchmarks time them.
sys.path.append(str(Path(__file__).parents[2] / "bench/scaled"))
