"""Plans a conversion from the headers, and then carries it out one shard at a time."""

import json
import math
import os
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import save_file

import lowp
from lowp.checkpoint._error import relative_error
from lowp.checkpoint._layers import expert_blocks, fused_group, loader_ignore_list, sort_layers
from lowp.checkpoint._layouts import LAYOUTS, Layout, Tensor
from lowp.checkpoint._source import CONFIG, INDEX, CheckpointError, Source, open_shard, read_source

# Hidden files, and copies of the old weights, which a loader might prefer to the new ones.
NOT_COPIED = (
    *(".*", "*.safetensors", "*.index.json", "*.bin", "*.pt", "*.pth", "*.ckpt"),
    *("*.h5", "*.msgpack", "*.ot", "*.gguf", "*.tflite", "*.onnx", "*.onnx_data"),
)
# Each holds one input tensor, and a few already outrun a disk.
MOST_WORKERS = 4


class LayerReport(NamedTuple):
    layer: str
    shape: tuple[int, ...]
    error: float  # the norm of the change over that of the weight


@dataclass(frozen=True)
class Plan:
    source: Source
    layout: Layout
    layers: list[str]  # to quantise
    kept: dict[str, str]  # each other layer that has a matrix, and why it stays as it is

    def kept_by_reason(self) -> list[str]:
        layers = defaultdict(list)
        for layer, reason in self.kept.items():
            layers[reason].append(layer)
        return [f"{reason}: {abridged(names)}" for reason, names in layers.items()]

    def loading_notes(self) -> list[str]:
        notes = []
        dtypes = {self.source.headers[f"{layer}.weight"].dtype for layer in self.layers}
        # Without that option FP4 is decoded to bfloat16, and later than T5 looks for its weights.
        is_t5 = str(self.source.config.get("model_type")).endswith("t5")
        if not self.layout.is_fp8 and (dtypes != {"BF16"} or is_t5):
            notes.append("load with quantization_config=CompressedTensorsConfig(dequantize=True)")
        if self.layout.scheme.name != "fp8_e4m3_row" and expert_blocks([*self.layers, *self.kept]):
            notes.append("transformers loads a mixture of experts only in fp8_e4m3_row")
        return notes


def abridged(names: Sequence[str], most: int = 3) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")


def plan_checkpoint(
    model_dir: str | os.PathLike[str],
    scheme: str,
    *,
    ignore: Sequence[str] = (),
    linear: Sequence[str] = (),
) -> Plan:
    """Layers that match a regular expression in `ignore` are kept, and in `linear` quantised."""
    if scheme not in LAYOUTS:
        raise ValueError(f"the scheme {scheme!r} is not one of: {' '.join(LAYOUTS)}")
    source = read_source(Path(model_dir))
    plan = Plan(source, LAYOUTS[scheme], *sort_layers(source, ignore, linear))
    if not plan.layers:
        causes = "".join(f"\n  {line}" for line in plan.kept_by_reason())
        raise CheckpointError(f"{model_dir} has no Linear layer to quantise{causes}")
    if mixed := sorted(expert_blocks(plan.layers) & expert_blocks(plan.kept)):
        # transformers would load them without complaint, and leave out some scales.
        raise CheckpointError(f"all experts or none must be quantised in {abridged(mixed)}")
    multiple = plan.layout.column_multiple
    shapes = {layer: source.headers[f"{layer}.weight"].shape for layer in plan.layers}
    if unfit := [f"{layer} {shape}" for layer, shape in shapes.items() if shape[1] % multiple]:
        raise CheckpointError(
            f"{scheme} needs a multiple of {multiple} columns, which these layers lack: "
            f"{abridged(unfit)}. Keep them as they are with --ignore, or choose an FP8 scheme."
        )
    return plan


def shared_tensor_scales(plan: Plan) -> dict[str, Tensor | float | None]:
    """NVFP4's tensor scale for each fused group, whose members may lie in different shards."""
    maxima = defaultdict(list)
    for shard_name in plan.source.shards:
        with open_shard(plan.source.folder / shard_name) as shard:
            for layer in plan.layers:
                if plan.source.headers[f"{layer}.weight"].shard == shard_name:
                    weight = shard.get_tensor(f"{layer}.weight")
                    maxima[fused_group(layer)].append(lowp.amax(weight, finite_only=True))
    # The members' maxima have the same maximum, and so the same scale, as the members together.
    return {
        group: lowp.quantize(np.array(largest), "nvfp4").tensor_scale
        for group, largest in maxima.items()
    }


@contextmanager
def workers() -> Iterator[ThreadPoolExecutor]:
    """A tensor to a thread, so that reading, quantising and measuring overlap."""
    pool = ThreadPoolExecutor(min(MOST_WORKERS, len(os.sched_getaffinity(0))))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


class Writer:
    def __init__(self, plan: Plan, folder: Path, report: Callable[[LayerReport], None]) -> None:
        self.plan = plan
        self.folder = folder
        self.report = report
        self.layers = {f"{layer}.weight": layer for layer in plan.layers}
        self.tensor_scales = shared_tensor_scales(plan) if plan.layout.has_tensor_scale else {}
        self.weight_map: dict[str, str] = {}
        self.total_size = 0

    def convert_tensor(self, shard: Any, name: str) -> tuple[dict[str, Tensor], LayerReport | None]:
        weight = shard.get_tensor(name)
        if name not in self.layers:
            return {name: weight}, None
        layer, layout = self.layers[name], self.plan.layout
        tensor_scale = self.tensor_scales.get(fused_group(layer))
        q = lowp.quantize(weight, layout.scheme_for(weight), tensor_scale=tensor_scale, threads=1)
        with np.errstate(all="ignore"):
            error = relative_error(weight, q)
        if math.isnan(error) and not np.isfinite(lowp.amax(weight)):
            raise CheckpointError(f"{name} holds a NaN or an infinity")
        stored = {f"{layer}.{part}": tensor for part, tensor in layout.tensors(q).items()}
        return stored, LayerReport(layer, weight.shape, error)

    def write_shard(self, shard_name: str) -> None:
        tensors: dict[str, Tensor] = {}
        with open_shard(self.plan.source.folder / shard_name) as shard, workers() as pool:
            metadata = {"format": "pt", **(shard.metadata() or {})}
            convert = partial(self.convert_tensor, shard)
            for stored, report in pool.map(convert, shard.offset_keys()):
                tensors |= stored
                if report:
                    self.report(report)
        save_file(tensors, self.folder / shard_name, metadata)
        # safetensors makes its files private, whatever the umask.
        shutil.copymode(self.folder / CONFIG, self.folder / shard_name)
        self.weight_map |= dict.fromkeys(tensors, shard_name)
        self.total_size += sum(tensor.nbytes for tensor in tensors.values())

    def write_json(self, name: str, content: dict[str, Any]) -> None:
        (self.folder / name).write_text(json.dumps(content, indent=2) + "\n")

    def write(self) -> None:
        source = self.plan.source
        copy_other_files(source.folder, self.folder)
        ignore = loader_ignore_list(self.plan.kept, self.plan.layers)
        quantization = self.plan.layout.quantization_config(ignore)
        self.write_json(CONFIG, {**source.config, "quantization_config": quantization})
        for shard_name in source.shards:
            self.write_shard(shard_name)
        if source.is_sharded:
            metadata = {"total_size": self.total_size}
            self.write_json(INDEX, {"metadata": metadata, "weight_map": self.weight_map})


def copy_other_files(source: Path, target: Path) -> None:
    """Copies contents alone, since a cache's files are links and may be read-only."""
    target.mkdir()
    for path in source.iterdir():
        if any(path.match(pattern) for pattern in NOT_COPIED):
            continue
        if path.is_dir():
            copy_other_files(path, target / path.name)
        else:
            shutil.copyfile(path, target / path.name)


def write_checkpoint(
    plan: Plan,
    out_dir: str | os.PathLike[str],
    report: Callable[[LayerReport], None] = lambda _: None,
) -> None:
    """`out_dir` must be new or empty. It gets the whole checkpoint at once, or nothing."""
    out = Path(out_dir).resolve()
    if out.is_relative_to(plan.source.folder.resolve()):
        raise CheckpointError(f"{out_dir} is the model's own folder, or inside it")
    try:
        if out.exists() and (not out.is_dir() or any(out.iterdir())):
            raise CheckpointError(f"{out_dir} exists, and is not an empty folder")
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=f".{out.name}.partial-", dir=out.parent) as scratch:
            staged = Path(scratch) / out.name
            Writer(plan, staged, report).write()
            staged.rename(out)
    except (OSError, SafetensorError) as error:
        raise CheckpointError(f"cannot write {out_dir}: {error}") from error
