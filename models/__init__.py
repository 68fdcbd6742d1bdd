"""The trained ONNX weights. README.md beside them is the model card."""
