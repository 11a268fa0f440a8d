"""Times lowp.checkpoint beside compressed-tensors, and measures how far each moves the logits."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from lowp.checkpoint import SCHEMES
from transformers import AutoModelForCausalLM, AutoTokenizer

HERE = Path(__file__).parent
PROGRAMS = {
    "lowp": ["-m", "lowp.checkpoint"],
    "compressed-tensors": [str(HERE / "compressed_tensors_job.py")],
}
TEXT = (
    "The harbour had been quiet since the ferry stopped running. Each morning a few fishing boats "
    "went out past the lighthouse, and each evening they came back with less than the year before. "
    "The town council met in March to decide what should be done. Some members wanted to build a "
    "bridge to the mainland, while others thought that the money would be better spent on the "
    "school. In the end they agreed to ask the people who lived there, and a vote was held in June."
)


def time_job(program: list[str], model: str, out: Path, scheme: str) -> tuple[float, float]:
    """Seconds for the whole process, and for the job after its imports."""
    shutil.rmtree(out, ignore_errors=True)
    start = time.perf_counter()
    output = subprocess.check_output(
        [sys.executable, *program, model, out, "--scheme", scheme], text=True
    )
    return time.perf_counter() - start, float(re.findall(r"in ([\d.]+) s\.", output)[-1])


def time_copy(model: str, out: Path) -> float:
    start = time.perf_counter()
    shutil.copyfile(Path(model) / "model.safetensors", out)
    seconds = time.perf_counter() - start
    out.unlink()
    return seconds


def logits_of(folder: str | Path) -> torch.Tensor:
    tokens = AutoTokenizer.from_pretrained(folder)(TEXT, return_tensors="pt")
    logits: torch.Tensor = AutoModelForCausalLM.from_pretrained(folder)(**tokens).logits
    return logits[0].float()


def describe_movement(logits: torch.Tensor, original: torch.Tensor) -> str:
    moved = (logits - original).norm() / original.norm()
    divergence = torch.nn.functional.kl_div(
        logits.log_softmax(-1), original.log_softmax(-1), reduction="batchmean", log_target=True
    )
    agreement = (logits.argmax(-1) == original.argmax(-1)).float().mean()
    return f"{moved:.1%} | {divergence:.3f} | {agreement:.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    model = snapshot_download(arguments.model, allow_patterns=["*.json", "model.safetensors"])
    torch.set_grad_enabled(False)
    original = logits_of(model)
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch) / "out"
        copy = min(time_copy(model, out) for _ in range(arguments.rounds))
        print(f"Copying the input takes {copy:.2f} s. The text has {len(original)} tokens.\n")
        print("| Scheme | Program | Process, s | Job, s | Logits moved | KL | Same top token |")
        print("|---" * 7 + "|")
        for scheme in SCHEMES:
            for name, program in PROGRAMS.items():
                times = [time_job(program, model, out, scheme) for _ in range(arguments.rounds)]
                process, job = map(min, zip(*times, strict=True))
                movement = describe_movement(logits_of(out), original)
                print(f"| {scheme} | {name} | {process:.2f} | {job:.2f} | {movement} |", flush=True)


if __name__ == "__main__":
    main()
