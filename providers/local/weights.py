"""Rewrites a converted model: to load quickly, to stop early, or with floats for a GPU."""

from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper
from onnx.external_data_helper import uses_external_data


def move_out(model_file: Path, folder: Path) -> None:
    """Move the weights to a file in `folder`, which onnxruntime maps ten times as fast as it parses them."""
    model = onnx.load(model_file, load_external_data=False)
    if any(map(uses_external_data, model.graph.initializer)):
        return
    weights, draft = folder / "data", model_file.with_suffix(".draft")
    weights.unlink(missing_ok=True)  # the remains of an interrupted attempt
    location = weights.relative_to(model_file.parent).as_posix()
    onnx.save(model, draft, format="protobuf", save_as_external_data=True, location=location)
    weights.chmod(draft.stat().st_mode)  # onnx lets only the owner read it
    draft.replace(model_file)


def first_layers(model_file: Path, layers: int) -> bytes:
    """The model cut off after so many layers. Weights that were moved out stay where they are."""
    model = onnx.load(model_file, load_external_data=False)
    graph = model.graph
    # The embeddings end in one of these, and each layer has two.
    ends = [number for number, node in enumerate(graph.node) if node.op_type == "LayerNormalization"]
    nodes = graph.node[: ends[2 * layers] + 1]
    used = {name for node in nodes for name in node.input}
    output = helper.make_tensor_value_info(nodes[-1].output[0], onnx.TensorProto.FLOAT, None)
    kept = [each for each in graph.initializer if each.name in used]
    graph.CopyFrom(helper.make_graph(nodes, graph.name, graph.input, [output], kept))
    return model.SerializeToString()


def as_floats(model_file: Path) -> bytes:
    """The model with its 8-bit products replaced by float ones, as CUDA has no kernel for the former."""
    model = onnx.load(model_file)
    constants = {each.name: each for each in model.graph.initializer}
    nodes = []
    for node in model.graph.node:
        if node.op_type != "DynamicQuantizeMatMul":
            nodes.append(node)
            continue
        x, weight, scales, _, bias = node.input
        floats = numpy_helper.to_array(constants[weight]) * numpy_helper.to_array(constants[scales])
        constants[weight].CopyFrom(numpy_helper.from_array(floats.astype(np.float32), weight))
        product = f"{node.output[0]}_product"
        nodes.append(helper.make_node("MatMul", [x, weight], [product]))
        nodes.append(helper.make_node("Add", [product, bias], node.output))
    graph = model.graph
    used = {name for node in nodes for name in node.input}
    kept = [each for name, each in constants.items() if name in used]
    graph.CopyFrom(helper.make_graph(nodes, graph.name, graph.input, graph.output, kept))
    return model.SerializeToString()
