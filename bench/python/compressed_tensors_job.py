"""The checkpoint job done by compressed-tensors' own scales and compressors, on the files.

It builds no model and measures no errors, so it is that library's shortest way. lowp's plan
supplies the list of layers and the configuration, so that both do the same work.
"""

import argparse
import json
import time
from collections import defaultdict
from pathlib import Path

import torch
from compressed_tensors.compressors import BaseCompressor
from compressed_tensors.quantization import QuantizationArgs, QuantizationConfig
from compressed_tensors.quantization.utils import (
    calculate_qparams,
    generate_gparam,
    maybe_pad_tensor_for_block_quant,
)
from lowp.checkpoint import SCHEMES, plan_checkpoint
from lowp.checkpoint._job import copy_other_files
from lowp.checkpoint._layers import fused_group, loader_ignore_list
from safetensors.torch import load_file, save_file


def block_extremes(weight: torch.Tensor, how: QuantizationArgs) -> tuple[torch.Tensor, ...]:
    rows, cols = how.block_structure or (1, how.group_size or weight.shape[1])
    padded = maybe_pad_tensor_for_block_quant(weight, (rows, cols))
    blocks = padded.view(len(padded) // rows, rows, -1, cols)
    return blocks.amin((1, 3)), blocks.amax((1, 3))


def convert(model_dir: Path, out_dir: Path, scheme_name: str) -> None:
    plan = plan_checkpoint(model_dir, scheme_name)
    config = plan.layout.quantization_config(loader_ignore_list(plan.kept, plan.layers))
    scheme = QuantizationConfig.model_validate(config).config_groups["group_0"]
    compressor = BaseCompressor.get_value_from_registry(plan.layout.format)
    tensors = load_file(model_dir / "model.safetensors")
    extremes = {
        layer: block_extremes(tensors[f"{layer}.weight"], scheme.weights) for layer in plan.layers
    }
    group_extremes: dict[str, list[torch.Tensor]] = defaultdict(list)
    if plan.layout.has_tensor_scale:
        for layer, (low, high) in extremes.items():
            group_extremes[fused_group(layer)] += [low.min(), high.max()]
    for layer in plan.layers:
        state = {"weight": tensors.pop(f"{layer}.weight")}
        if group := group_extremes.get(fused_group(layer)):
            state["weight_global_scale"] = generate_gparam(*torch.stack(group).aminmax())
        state["weight_scale"], _ = calculate_qparams(
            *extremes[layer], scheme.weights, state.get("weight_global_scale")
        )
        for name, tensor in compressor.compress(state, scheme).items():
            tensors[f"{layer}.{name}"] = tensor
    copy_other_files(model_dir, out_dir)
    save_file(tensors, out_dir / "model.safetensors", {"format": "pt"})
    (out_dir / "config.json").write_text(
        json.dumps({**plan.source.config, "quantization_config": config})
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model_dir", type=Path, help="holds one model.safetensors")
    parser.add_argument("out_dir", type=Path)
    parser.add_argument("--scheme", required=True, choices=SCHEMES)
    arguments = parser.parse_args()
    start = time.perf_counter()
    convert(arguments.model_dir, arguments.out_dir, arguments.scheme)
    print(f"Wrote {arguments.out_dir} in {time.perf_counter() - start:.2f} s.")
