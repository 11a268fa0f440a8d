"""transformers and compressed-tensors load what lowp.checkpoint writes, and decode it alike."""

import pytest
import torch
import transformers
from huggingface_hub import snapshot_download
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError
from lowp.checkpoint import SCHEMES, plan_checkpoint, write_checkpoint

TOKENS = torch.arange(1, 25)[None]
SIZES = {"vocab_size": 96, "hidden_size": 160, "intermediate_size": 288, "num_hidden_layers": 2}
DECODER = {**SIZES, "num_attention_heads": 4, "num_key_value_heads": 2}
MODELS = {
    "tied": lambda: transformers.LlamaForCausalLM(
        transformers.LlamaConfig(**DECODER, tie_word_embeddings=True)
    ),
    "untied": lambda: transformers.Qwen2ForCausalLM(transformers.Qwen2Config(**DECODER)),
    "masked": lambda: transformers.BertForMaskedLM(
        transformers.BertConfig(**SIZES, num_attention_heads=4)
    ),
    "experts": lambda: transformers.Qwen3MoeForCausalLM(
        transformers.Qwen3MoeConfig(
            **DECODER, moe_intermediate_size=160, num_experts=2, num_experts_per_tok=2
        )
    ),
    "nested": lambda: transformers.LlavaForConditionalGeneration(
        transformers.LlavaConfig(
            text_config=transformers.LlamaConfig(**DECODER),
            vision_config=transformers.CLIPVisionConfig(**SIZES, num_attention_heads=4),
        )
    ),
}


def distance(actual, expected):
    return float((actual.detach().float() - expected.detach()).norm() / expected.detach().norm())


def convert_and_load(model_class, source, out, scheme, ignore=(), **loading):
    plan, errors = plan_checkpoint(source, scheme, ignore=ignore), {}
    write_checkpoint(plan, out, lambda report: errors.update({report.layer: report.error}))
    model, problems = model_class.from_pretrained(out, output_loading_info=True, **loading)
    assert not any(problems.values()), problems
    return model, errors


@pytest.mark.parametrize(
    ("kind", "scheme"),
    [
        (kind, scheme)
        for kind in MODELS
        for scheme in (["fp8_e4m3_row"] if kind == "experts" else SCHEMES)
    ],
)
def test_each_kind_of_model_loads(tmp_path, kind, scheme):
    torch.manual_seed(0)
    original = MODELS[kind]().bfloat16().eval()
    original.save_pretrained(tmp_path / "in", max_shard_size="100KB")
    model, errors = convert_and_load(
        type(original),
        tmp_path / "in",
        tmp_path / "out",
        scheme,
        ignore=[r"model\.layers\.1\..*(o|q)_proj"],
    )
    assert distance(model(TOKENS).logits, original(TOKENS).logits.float()) < 3 * max(
        errors.values()
    )


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16, torch.float32], ids=str)
@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_loader_finds_the_errors_that_were_reported(tmp_path, scheme, dtype):
    torch.manual_seed(0)
    original = MODELS["tied"]().to(dtype)
    original.save_pretrained(tmp_path / "in")
    decode = transformers.CompressedTensorsConfig(dequantize=True)
    model, errors = convert_and_load(
        type(original), tmp_path / "in", tmp_path / "out", scheme, quantization_config=decode
    )
    assert len(errors) == 14
    for layer, error in errors.items():
        decoded, weight = (each.get_submodule(layer).weight for each in (model, original))
        assert distance(decoded, weight.float()) == pytest.approx(error, rel=0.01)
        assert error < (0.03 if scheme.startswith("fp8") else 0.12)


@pytest.fixture(scope="module")
def real_model():
    name = "HuggingFaceTB/SmolLM2-135M-Instruct"
    try:
        folder = snapshot_download(name, allow_patterns=["*.json", "model.safetensors"])
    except (HfHubHTTPError, LocalEntryNotFoundError) as error:
        pytest.skip(f"cannot download {name}: {error}")
    return folder


@pytest.mark.parametrize("scheme", ["fp8_e4m3_tile", "nvfp4"])
def test_a_real_model_still_knows_a_capital(tmp_path, real_model, scheme):
    model, errors = convert_and_load(transformers.LlamaForCausalLM, real_model, tmp_path, scheme)
    tokenizer = transformers.AutoTokenizer.from_pretrained(tmp_path)
    prompt = tokenizer(
        "The capital of Italy is Rome. The capital of France is", return_tensors="pt"
    )
    assert len(errors) == 210
    assert tokenizer.decode(model(**prompt).logits[0, -1].argmax()) == " Paris"
