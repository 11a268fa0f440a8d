"""Turns a Hugging Face safetensors checkpoint into a compressed-tensors one."""

from lowp.checkpoint._job import LayerReport, Plan, plan_checkpoint, write_checkpoint
from lowp.checkpoint._layouts import LAYOUTS
from lowp.checkpoint._source import CheckpointError

SCHEMES = tuple(LAYOUTS)

__all__ = [
    "SCHEMES",
    "CheckpointError",
    "LayerReport",
    "Plan",
    "plan_checkpoint",
    "write_checkpoint",
]
