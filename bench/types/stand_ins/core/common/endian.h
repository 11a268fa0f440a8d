// Stands in for the ONNX Runtime header of this name, from which float8.h uses nothing.
