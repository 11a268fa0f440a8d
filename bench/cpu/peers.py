"""The other libraries, each through its fastest interface and into a preallocated output.

A library is imported when its peer is made, because some read their settings on import.
"""

import ctypes
import functools
import importlib.metadata
import os
import timeit
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from arrays import Bytes, Conversion
from library import E8M0, Format, Library, Mode, Overflow, Pair, Repeats, Rounding, Timer


def python_timer(call: Callable[[], object]) -> Timer:
    timer = timeit.Timer(call)
    return lambda repeats: min(timer.repeat(repeats.batches, repeats.calls)) / repeats.calls


class Peer(ABC):
    name: ClassVar[str]
    interface: ClassVar[str]
    has_threads: ClassVar[bool] = False
    follows_cpu_target = False
    version: str

    def __init__(self, library: Library) -> None:
        self.library = library

    @abstractmethod
    def converts(self, pair: Pair) -> bool: ...

    @abstractmethod
    def timer(self, conversion: Conversion, threads: int) -> Timer: ...

    def mode(self, target: Format) -> Mode:
        """The options under which lowp should give this peer's bytes."""
        return Mode()

    def nearest_pair(self, pair: Pair) -> Pair | None:
        """A peer that cannot pack is let off the packing."""
        return next(filter(self.converts, (pair, self.library.unpacked(pair))), None)


class Torch(Peer):
    name = "PyTorch"
    interface = "copy_ through its C interface"
    has_threads = True
    follows_cpu_target = True

    def __init__(self, library: Library, cpu_target: str | None) -> None:
        super().__init__(library)
        # Long enough for workers to stay awake between calls, and no longer.
        os.environ["GOMP_SPINCOUNT"] = "20000"
        if cpu_target in ("sse2", "neon", "avx2"):
            os.environ["ATEN_CPU_CAPABILITY"] = "avx2" if cpu_target == "avx2" else "default"
            # FBGEMM converts between float32 and float16, and has no setting below AVX2.
            os.environ["FBGEMM_ENABLE_INSTRUCTIONS"] = "AVX2"
        import torch

        self._torch = torch
        self._native = ctypes.CDLL(str(Path(torch.__file__).parent / "lib/libtorch_cpu.so"))
        self.version = str(torch.__version__)
        # PyTorch resets OpenMP's thread count on first use, which must not be a timed call.
        torch.get_num_threads()

    def converts(self, pair: Pair) -> bool:
        return all(side.storage_bits > 8 or side.name.startswith("float8") for side in pair)

    def mode(self, target: Format) -> Mode:
        saturates = target.name in ("float8_e4m3fn", E8M0)  # the latter only from below
        return Mode(Rounding.NEAREST_EVEN, Overflow.SATURATE if saturates else Overflow.NONFINITE)

    def timer(self, conversion: Conversion, threads: int) -> Timer:
        src = self._tensor_handle(conversion.src, conversion.pair.source)
        dst = self._tensor_handle(conversion.dst, conversion.pair.target)
        copy = self.library.timer("time_torch", self._native.aoti_torch_copy_, src, dst)

        def run(repeats: Repeats) -> float:
            # torch.set_num_threads would also restart a second pool, which copy_ does not use.
            self._native.omp_set_num_threads(threads)
            return copy(repeats)

        for handle in (src, dst):
            weakref.finalize(run, self._native.aoti_torch_delete_tensor_object, handle)
        return run

    def _tensor_handle(self, array: Bytes, element: Format) -> ctypes.c_void_p:
        tensor = self._torch.from_numpy(array).view(getattr(self._torch, element.name))
        capsule = self._torch._C._aoti.unsafe_alloc_void_ptr_from_tensor(tensor)
        pointer_in = ctypes.pythonapi.PyCapsule_GetPointer
        pointer_in.restype = ctypes.c_void_p
        return ctypes.c_void_p(pointer_in(ctypes.py_object(capsule), None))


class NumKong(Peer):
    name = "NumKong"
    interface = "nk_cast with the fastest of its kernels"
    follows_cpu_target = True

    # nk_dtype_t. The wheel has no header; the check of the bytes would catch a changed value.
    DTYPES: ClassVar = {
        "float64": 1 << 10,
        "float32": 1 << 11,
        "float16": 1 << 12,
        "bfloat16": 1 << 13,
        "float8_e4m3fn": 1 << 14,
        "float8_e5m2": 1 << 15,
        "float6_e2m3fn": 1 << 18,
        "float6_e3m2fn": 1 << 19,
    }
    # What each of lowp's targets allows, from the least up.
    CAPABILITIES: ClassVar = {
        "sse2": {"serial"},
        "neon": {"serial", "neon", "neonhalf", "neonbfdot"},
        "avx2": {"serial", "haswell"},
        "avx512": {"serial", "haswell", "skylake"},
    }

    def __init__(self, library: Library, cpu_target: str | None) -> None:
        super().__init__(library)
        self._module = importlib.import_module("numkong._numkong")
        self._cast = ctypes.CDLL(self._module.__file__).nk_cast
        self._enabled = {name for name, on in self._module.get_capabilities().items() if on}
        allowed = self._enabled & self.CAPABILITIES.get(cpu_target or "", self._enabled)
        self._levels = [level for level in self.CAPABILITIES.values() if level < allowed]
        self._levels.append(allowed)
        self.version = importlib.metadata.version("numkong")

    def converts(self, pair: Pair) -> bool:
        return all(side.name in self.DTYPES for side in pair)

    def timer(self, conversion: Conversion, threads: int) -> Timer:
        # Its own choice is not always its best: on Zen 5 its AVX2 float16 kernel is twice as fast.
        # A sample rules out the hopeless levels; the order of the rest depends on the size.
        sample = replace(conversion, count=min(conversion.count, 1 << 14))
        trials = [(self._timer_at(level, sample)(Repeats(8, 3)), level) for level in self._levels]
        best = min(seconds for seconds, _ in trials)
        timers = [self._timer_at(level, conversion) for time, level in trials if time < 3 * best]
        repeats = Repeats(max(1, 4096 // conversion.count), 4 if conversion.count < 1 << 22 else 1)
        return min(timers, key=lambda timer: timer(repeats))

    def _timer_at(self, level: set[str], conversion: Conversion) -> Timer:
        dtypes = (self.DTYPES[side.name] for side in conversion.pair)
        cast = self.library.timer("time_numkong", self._cast, conversion.job, *dtypes)

        def run(repeats: Repeats) -> float:
            for capability in self._enabled - level:
                self._module.disable_capability(capability)
            for capability in level - self._enabled:
                self._module.enable_capability(capability)
            self._enabled = level
            return cast(repeats)

        return run


class MlDtypes(Peer):
    name = "ml_dtypes"
    interface = "numpy.copyto from Python"

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        import ml_dtypes  # registers its types with NumPy under lowp's names

        self.version = f"{ml_dtypes.__version__} with NumPy {np.__version__}"

    def converts(self, pair: Pair) -> bool:
        return self.library.unpacked(pair) == pair and np.can_cast(
            np.dtype(pair.source.name), np.dtype(pair.target.name), "unsafe"
        )

    def mode(self, target: Format) -> Mode:
        return Mode(Rounding.NEAREST_EVEN, Overflow.NONFINITE)

    def timer(self, conversion: Conversion, threads: int) -> Timer:
        src = conversion.src.view(conversion.pair.source.name)
        dst = conversion.dst.view(conversion.pair.target.name)
        return python_timer(functools.partial(np.copyto, dst, src, "unsafe"))


class OnnxRuntime(Peer):
    name = "ORT"
    interface = "ONNX Runtime's Cast with IO binding from Python"
    has_threads = True

    TYPES: ClassVar = {
        "float64": "DOUBLE",
        "float32": "FLOAT",
        "float16": "FLOAT16",
        "bfloat16": "BFLOAT16",
        "float8_e4m3fn": "FLOAT8E4M3FN",
        "float8_e4m3fnuz": "FLOAT8E4M3FNUZ",
        "float8_e5m2": "FLOAT8E5M2",
        "float8_e5m2fnuz": "FLOAT8E5M2FNUZ",
        E8M0: "FLOAT8E8M0",
    }

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        import onnx
        import onnxruntime

        self._onnx = onnx
        self._runtime = onnxruntime
        # A session owns its threads, so only the latest few are kept.
        self._session = functools.lru_cache(maxsize=4)(self._new_session)
        self.version = onnxruntime.__version__

    def converts(self, pair: Pair) -> bool:
        return all(side.name in self.TYPES for side in pair)

    def timer(self, conversion: Conversion, threads: int) -> Timer:
        source, target = (
            getattr(self._onnx.TensorProto, self.TYPES[side.name]) for side in conversion.pair
        )
        session = self._session(source, target, threads)
        binding = session.io_binding()
        binding.bind_input("x", "cpu", 0, source, [conversion.count], conversion.src.ctypes.data)
        binding.bind_output("y", "cpu", 0, target, [conversion.count], conversion.dst.ctypes.data)
        # Beneath the Python wrapper, whose checks cost as much as a small conversion.
        run = session._sess.run_with_iobinding
        return python_timer(functools.partial(run, binding._iobinding, self._runtime.RunOptions()))

    def _new_session(self, source: int, target: int, threads: int) -> Any:
        helper = self._onnx.helper
        graph = helper.make_graph(
            [helper.make_node("Cast", ["x"], ["y"], to=target)],
            "cast",
            [helper.make_tensor_value_info("x", source, ["count"])],
            [helper.make_tensor_value_info("y", target, ["count"])],
        )
        model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 24)])
        options = self._runtime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.spin_duration_us", "300")
        return self._runtime.InferenceSession(
            model.SerializeToString(), options, providers=["CPUExecutionProvider"]
        )


class Cuda(Peer):
    name = "CUDA"
    interface = "host converters inlined in a C++ loop"

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self.follows_cpu_target = library.cpu_target == "avx2"
        library.native.cuda_converts.restype = ctypes.c_bool
        major, minor = divmod(library.native.cuda_headers_version() // 10, 100)
        self.version = f"{major}.{minor}"

    def converts(self, pair: Pair) -> bool:
        return bool(self.library.native.cuda_converts(pair.source.code, pair.target.code))

    def timer(self, conversion: Conversion, threads: int) -> Timer:
        return self.library.timer("time_cuda", conversion.job)


def load_peers(library: Library, cpu_target: str | None) -> list[Peer]:
    peers = [
        Torch(library, cpu_target),
        NumKong(library, cpu_target),
        MlDtypes(library),
        OnnxRuntime(library),
    ]
    if hasattr(library.native, "time_cuda"):
        peers.append(Cuda(library))
    return peers
