"""Renders labelled screens, trains the three models on them and exports them as ONNX."""
