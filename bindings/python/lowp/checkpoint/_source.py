"""Reads a checkpoint's configuration, headers and tensors."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import ml_dtypes  # noqa: F401 (gives NumPy, and so safetensors, bfloat16)
from safetensors import SafetensorError, safe_open

CONFIG = "config.json"
INDEX = "model.safetensors.index.json"
SINGLE_FILE = "model.safetensors"


class CheckpointError(Exception):
    """A checkpoint cannot be converted. The message names the file or layer, and the cause."""


class Header(NamedTuple):
    shard: str
    dtype: str  # as safetensors names it
    shape: tuple[int, ...]


@contextmanager
def open_shard(path: Path) -> Iterator[Any]:
    if not path.is_file():
        raise CheckpointError(f"{path} is missing")
    try:
        # Mapping the file would keep all of it resident, and turn a read error into a crash.
        with safe_open(path, framework="numpy", backend="pread") as shard:
            yield shard
    except SafetensorError as error:
        raise CheckpointError(f"{path} is truncated or damaged: {error}") from error


def read_json_object(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise CheckpointError(f"cannot read {path}: {error}") from error
    if not isinstance(content, dict):
        raise CheckpointError(f"{path} does not hold a JSON object")
    return content


def find_in_config(config: dict[str, Any], key: str, path: str = "") -> Iterator[tuple[str, Any]]:
    """Each path and value of that key, in the configurations of sub-models too."""
    for name, value in config.items():
        if name == key and value:
            yield path + name, value
        elif isinstance(value, dict):
            yield from find_in_config(value, key, f"{path}{name}.")


@dataclass(frozen=True)
class Source:
    folder: Path
    config: dict[str, Any]
    shards: list[str]
    is_sharded: bool
    headers: dict[str, Header]


def read_weight_map(path: Path) -> dict[str, str]:
    weight_map = read_json_object(path).get("weight_map")
    if not isinstance(weight_map, dict):
        raise CheckpointError(f"{path} has no weight_map")
    for shard in weight_map.values():
        # The name is used again for writing, so it must not lead out of the folder.
        if not isinstance(shard, str) or Path(shard).name != shard:
            raise CheckpointError(f"{path} lists {shard!r}, which is not a file's plain name")
    return weight_map


def read_source(folder: Path) -> Source:
    """Checks all that the headers can show, so that a fault is found before the long part."""
    config = read_json_object(folder / CONFIG)
    for key in ("quantization_config", "compression_config"):
        for path, _ in find_in_config(config, key):
            raise CheckpointError(f"{folder / CONFIG} has {path}: the model is already quantised")

    # As transformers does, prefer the single file if there are both.
    is_sharded = not (folder / SINGLE_FILE).exists()
    if is_sharded and not (folder / INDEX).exists():
        raise CheckpointError(f"{folder} has no readable {SINGLE_FILE} or {INDEX}")
    weight_map = read_weight_map(folder / INDEX) if is_sharded else {}
    shards = sorted(set(weight_map.values())) if is_sharded else [SINGLE_FILE]

    headers: dict[str, Header] = {}
    for shard_name in shards:
        with open_shard(folder / shard_name) as shard:
            for name in shard.offset_keys():
                if name in headers:
                    raise CheckpointError(f"{name} is in {headers[name].shard} and {shard_name}")
                tensor = shard.get_slice(name)
                headers[name] = Header(shard_name, tensor.get_dtype(), tuple(tensor.get_shape()))
    for name, shard_name in weight_map.items():
        if name not in headers:
            raise CheckpointError(f"{folder / INDEX} lists {name}, but {shard_name} lacks it")
    for name, header in headers.items():
        if header.dtype.startswith(("F8", "F6", "F4")):
            raise CheckpointError(f"{name} is {header.dtype}: the model is already quantised")
    return Source(folder, config, shards, is_sharded, headers)
