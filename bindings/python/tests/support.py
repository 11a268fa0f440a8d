"""Arrays and comparisons that the tests share."""

import ml_dtypes
import numpy as np
import torch

SCHEMES = [
    *("mxfp8_e4m3", "mxfp8_e5m2", "mxfp6_e2m3", "mxfp6_e3m2", "mxfp4", "nvfp4"),
    *(f"fp8_e4m3_{block}" for block in ("tensor", "row", "group", "tile")),
]
VIEWS = {
    "whole": lambda x: x,
    "transposed": lambda x: x.T,
    "columns": lambda x: x[:, 3:35],
    "every other row": lambda x: x[::2],
    "every third column": lambda x: x[:, 1::3],
    "one column": lambda x: x[:, 5:6],
    "permuted": lambda x: x.reshape(2, -1, x.shape[1]).swapaxes(0, 1),
    "no rows": lambda x: x[:0],
    "no columns": lambda x: x[:, :0],
}


def normal(*shape):
    return np.random.default_rng(1).standard_normal(shape, np.float32)


def numpy_dtype(name):
    return np.dtype(getattr(ml_dtypes, name, name))


def bytes_of(array):
    """Row-major, from any library and any device."""
    if isinstance(array, torch.Tensor):
        codes = array.detach().view(getattr(torch, f"uint{8 * array.element_size()}"))
        return codes.cpu().numpy().tobytes()
    return np.asarray(array.get() if hasattr(array, "get") else array).tobytes()


def assert_same(actual, expected):
    assert tuple(actual.shape) == tuple(expected.shape)
    same_bytes = bytes_of(actual) == bytes_of(expected)  # pytest would be slow to diff them
    assert same_bytes


def assert_same_quantized(actual, expected):
    assert actual.shape == expected.shape
    assert_same(actual.data, expected.data)
    assert_same(actual.scales, expected.scales)
    if expected.tensor_scale is None:
        assert actual.tensor_scale is None
    else:
        assert float(actual.tensor_scale) == float(expected.tensor_scale)


class OnlyDLPack:
    """An array of a library that lowp has never heard of."""

    def __init__(self, array):
        self.array = array

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()
