"""gfloat's MX blocks: the OCP specification's rule, in float64 and one element at a time."""

import gfloat
import pytest
import torch
from gfloat import formats
from scaled import SOURCES, assert_same_bytes, dequantize, matrix, quantize

FORMATS = {
    "mxfp8_e4m3": formats.format_info_mxfp8_e4m3,
    "mxfp8_e5m2": formats.format_info_mxfp8_e5m2,
    "mxfp6_e2m3": formats.format_info_mxfp6_e2m3,
    "mxfp6_e3m2": formats.format_info_mxfp6_e3m2,
    "mxfp4": formats.format_info_mxfp4_e2m1,
}


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("name", FORMATS)
def test_mx(name: str, source: str) -> None:
    blocks = matrix(source).view(-1, 32)
    blocks = blocks[:: len(blocks) // 400]
    # Unlike torchao, it agrees on blocks whose scale is 00 too.
    wide = torch.cat([blocks, blocks[:40] * 2.0**-124, blocks[:40] * 2.0**110, blocks[:1] * 0])
    ours, info = quantize(name, wide), FORMATS[name]
    values = []
    for block, our_scale, our_bytes in zip(wide.double(), ours.scales, ours.data, strict=True):
        scale = gfloat.compute_scale_amax(info.etype.emax, block.numpy())
        codes = list(gfloat.encode_block(info, scale, block.numpy() / scale))
        packed = sum(code << i * info.etype.k for i, code in enumerate(codes[1:]))
        assert our_scale == codes[0]
        assert bytes(our_bytes.tolist()) == packed.to_bytes(len(our_bytes), "little")
        values.append(list(gfloat.decode_block(info, codes)))
    assert_same_bytes(dequantize(ours), torch.tensor(values, dtype=torch.float32))
