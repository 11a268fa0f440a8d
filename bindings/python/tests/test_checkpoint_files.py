"""What lowp.checkpoint reads, writes and refuses."""

import json
import signal
import subprocess
import sys

import ml_dtypes
import numpy as np
import pytest
import torch
from lowp.checkpoint import CheckpointError, plan_checkpoint, write_checkpoint
from safetensors.numpy import save_file
from safetensors.torch import load_file
from support import assert_same, normal

INDEX = "model.safetensors.index.json"
WEIGHT = normal(130, 160).astype(ml_dtypes.bfloat16)


def make_model(folder, *shards, config=None):
    folder.mkdir(exist_ok=True)
    (folder / "config.json").write_text(json.dumps(config or {"model_type": "llama"}))
    names = (
        [f"{n}.safetensors" for n in range(len(shards))] if shards[1:] else ["model.safetensors"]
    )
    weight_map = {}
    for name, layers in zip(names, shards, strict=True):
        tensors = {f"{layer}.weight": weight for layer, weight in layers.items()}
        save_file(tensors, folder / name)
        weight_map |= dict.fromkeys(tensors, name)
    if shards[1:]:
        (folder / INDEX).write_text(json.dumps({"weight_map": weight_map}))
    return folder


@pytest.fixture
def model(tmp_path):
    return make_model(
        tmp_path / "in",
        {"embed_tokens": WEIGHT, "a.q_proj": WEIGHT, "a.k_proj": 2 * WEIGHT, "a.up_proj": WEIGHT},
        {"a.v_proj": 8 * WEIGHT, "a.gate_proj": 4 * WEIGHT, "a.o_proj": WEIGHT, "b.q_proj": WEIGHT},
    )


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def convert(model, scheme="nvfp4", out="out"):
    write_checkpoint(plan_checkpoint(model, scheme), model.parent / out)
    shards = (model.parent / out).glob("*.safetensors")
    return {name: tensor for shard in shards for name, tensor in load_file(shard).items()}


def assert_refused(model, message, **options):
    before = contents(model.parent)
    with pytest.raises(CheckpointError, match=message):
        convert(model, **options)
    assert contents(model.parent) == before


def command(model, *arguments):
    return [sys.executable, "-m", "lowp.checkpoint", model, model.parent / "out", *arguments]


FP8 = {"weight": (torch.float8_e4m3fn, (130, 160))}
FP4 = {"weight_packed": (torch.uint8, (130, 80))}
STORED = {
    "fp8_e4m3_row": {**FP8, "weight_scale": (torch.bfloat16, (130, 1))},
    "fp8_e4m3_tile": {**FP8, "weight_scale": (torch.bfloat16, (2, 2))},
    "mxfp4": {**FP4, "weight_scale": (torch.uint8, (130, 5))},
    "nvfp4": {
        **FP4,
        "weight_scale": (torch.float8_e4m3fn, (130, 10)),
        "weight_global_scale": (torch.float32, (1,)),
    },
}


@pytest.mark.parametrize("scheme", STORED)
def test_stored_tensors_and_their_index(model, scheme):
    before = contents(model)
    tensors = convert(model, scheme)
    assert contents(model) == before
    assert_same(tensors["embed_tokens.weight"], WEIGHT)
    assert STORED[scheme] == {
        name.removeprefix("a.q_proj."): (tensor.dtype, tensor.shape)
        for name, tensor in tensors.items()
        if name.startswith("a.q_proj.")
    }
    index = json.loads((model.parent / "out" / INDEX).read_text())
    assert index["weight_map"].keys() == tensors.keys()
    assert index["metadata"]["total_size"] == sum(tensor.nbytes for tensor in tensors.values())


def test_fused_layers_share_a_tensor_scale_across_shards(model):
    tensors = convert(model)
    multiples = {"a.q": 8, "a.k": 8, "a.v": 8, "a.up": 4, "a.gate": 4, "a.o": 1, "b.q": 1}
    for layer, multiple in multiples.items():
        expected = 2688 / (multiple * float(np.abs(WEIGHT).max()))
        assert tensors[f"{layer}_proj.weight_global_scale"].item() == pytest.approx(expected)


def test_links_are_copied_as_files_and_old_weights_are_left_out(model, tmp_path):
    (model / "tokenizer.json").write_text("{}")
    (model / "pytorch_model.bin").write_text("old")
    (tmp_path / "snapshot").mkdir()
    for path in model.iterdir():
        path.chmod(0o444)
        (tmp_path / "snapshot" / path.name).symlink_to(path)
    before = contents(model)
    convert(tmp_path / "snapshot")
    assert contents(model) == before
    written = {path.name: path.lstat().st_mode for path in (tmp_path / "out").iterdir()}
    assert written.keys() == {path.name for path in before} - {"pytorch_model.bin"}
    (tmp_path / "ordinary").touch()
    assert set(written.values()) == {(tmp_path / "ordinary").stat().st_mode}


def test_what_a_loader_cannot_do_is_noted(model, tmp_path):
    assert not plan_checkpoint(model, "mxfp4").loading_notes()
    experts = make_model(tmp_path / "experts", {"mlp.experts.0.w1": normal(2, 32)})
    assert not plan_checkpoint(experts, "fp8_e4m3_row").loading_notes()
    dtype_note, expert_note = plan_checkpoint(experts, "mxfp4").loading_notes()
    assert "dequantize=True" in dtype_note
    assert "fp8_e4m3_row" in expert_note


def test_which_layers_are_quantised(tmp_path):
    names = ["mlp.c_fc", "mlp.gate", "lm_head", "wte", "odd", "mine", "fc1", "fc2"]
    model = make_model(tmp_path / "in", dict.fromkeys(names, WEIGHT))
    plan = plan_checkpoint(model, "mxfp4", ignore=["fc2"], linear=["mine"])
    assert sorted(plan.layers) == ["fc1", "mine", "mlp.c_fc"]
    assert plan.kept == {
        "mlp.gate": "router",
        "lm_head": "output head",
        "wte": "embedding",
        "odd": "not known to be Linear (see --linear)",
        "fc2": "ignored on request",
    }


@pytest.mark.parametrize(
    ("layers", "config", "message"),
    [
        ({"h.c_attn": WEIGHT}, {"decoder": {"model_type": "gpt2"}}, "Conv1D.*h.c_attn"),
        ({"fc": WEIGHT}, {"quantization_config": {"bits": 4}}, "has quantization_config"),
        ({"fc": WEIGHT}, {"text": {"quantization_config": {"a": 1}}}, "text.quantization_config"),
        ({"fc": WEIGHT.astype(ml_dtypes.float8_e4m3fn)}, None, "fc.weight is F8_E4M3"),
        ({"a.experts.0.w1": WEIGHT, "a.experts.1.odd": WEIGHT}, None, "all experts or none .* a"),
        ({"fc": WEIGHT, "fc2": normal(4, 24)}, None, r"multiple of 16 .* fc2 \(4, 24\)"),
        ({"fc": WEIGHT, "fc2": np.full((1, 16), np.inf, np.float32)}, None, "fc2.weight holds"),
    ],
)
def test_an_unfit_model_is_refused(tmp_path, layers, config, message):
    assert_refused(make_model(tmp_path / "in", layers, config=config), message)


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("1.safetensors", lambda data: data[:-1], "1.safetensors is truncated"),
        ("1.safetensors", lambda data: data[:20], "1.safetensors is truncated"),
        ("1.safetensors", None, "1.safetensors is missing"),
        ("config.json", lambda data: data[:-1], "cannot read .*config.json"),
        ("config.json", None, "cannot read .*config.json"),
        (INDEX, None, "no readable model.safetensors"),
        (INDEX, lambda data: data.replace(b"a.o_proj", b"lost"), "lists lost.weight"),
        (INDEX, lambda data: data.replace(b'"1.', b'"../in/1.'), "not a file's plain name"),
    ],
)
def test_a_damaged_file_is_named(model, name, change, message):
    if change:
        (model / name).write_bytes(change((model / name).read_bytes()))
    else:
        (model / name).unlink()
    assert_refused(model, message)


def test_the_output_folder_must_be_free(model):
    (model.parent / "alias").symlink_to(model)
    for out in ("in", "in/inner", "alias"):
        assert_refused(model, "own folder", out=out)
    convert(model)
    assert_refused(model, "not an empty folder")


def test_the_command_shows_progress_and_errors(model):
    output = subprocess.check_output(command(model, "--scheme=mxfp4", "--ignore=^b"), text=True)
    lines = output.splitlines()
    assert "Kept, ignored on request: b.q_proj" in lines
    assert [line[:5] for line in lines if " error 11." in line] == [f"[{n}/6]" for n in range(1, 7)]


def test_a_failed_write_leaves_nothing(model):
    failed = subprocess.run(
        ["prlimit", "--fsize=20000", *command(model, "--scheme=mxfp4")],
        capture_output=True,
        text=True,
    )
    assert (failed.returncode, failed.stderr[:19]) == (1, "error: cannot write")
    assert list(model.parent.iterdir()) == [model]


def test_a_terminated_command_leaves_nothing(tmp_path):
    # More progress than a pipe holds, so the command cannot finish while nobody reads.
    model = make_model(tmp_path / "in", {f"{n}.fc": WEIGHT[:1] for n in range(5000)})
    with subprocess.Popen(command(model, "--scheme=mxfp4"), stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        assert len(list(tmp_path.iterdir())) == 2
        process.terminate()
        process.stdout.read()
    assert process.returncode == 128 + signal.SIGTERM
    assert list(tmp_path.iterdir()) == [model]
