"""Builds an 8-bit ONNX graph from a model's safetensors, which spares users a 700 MB install of torch.

Knows the BERT, (XLM-)RoBERTa and DeBERTa-v3 encoders, bare or with a head for tokens, sequences or answers.
"""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

FAMILIES = ("bert", "roberta", "xlm-roberta", "deberta-v2")
INPUTS = ("input_ids", "attention_mask", "token_type_ids")
MICROSOFT = "com.microsoft"
# Seven bits. With all eight, the products overflow on CPUs without VNNI and the output is silently noise.
LARGEST_WEIGHT = 63
MULTILINGUAL_VOCABULARY = 200_000


def convert(folder: Path, target: Path) -> None:
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    if config["model_type"] not in FAMILIES:
        raise ValueError(f"it is a {config['model_type']} model, and only {', '.join(FAMILIES)} can run")
    graph = _Graph(config, _load_weights(folder / "model.safetensors"))
    attention = _RelativeAttention(graph) if graph.family == "deberta-v2" else _Attention(graph)
    hidden = _embeddings(graph)
    for number in range(config["num_hidden_layers"]):
        hidden = _layer(graph, attention, hidden, f"encoder.layer.{number}")
    onnx.save(graph.finish(_head(graph, hidden)), target)


def _load_weights(path: Path) -> dict[str, np.ndarray]:
    weights = {}
    for name, values in load_file(path).items():
        name = re.sub(r"^(bert|roberta|deberta)\.", "", name)
        name = name.replace(".gamma", ".weight").replace(".beta", ".bias")
        weights[name] = values.astype(np.float32)
    return weights


class _Graph:
    """Collects nodes and constants. Each method returns the name of its result."""

    def __init__(self, config: dict[str, Any], weights: dict[str, np.ndarray]) -> None:
        self.config, self.weights = config, weights
        self.family: str = config["model_type"].removeprefix("xlm-")
        self.heads: int = config["num_attention_heads"]
        self.epsilon: float = config.get("layer_norm_eps", 1e-12)
        # Multilingual DeBERTa has a few huge values in its wide layers. At 8 bits they drown the rest.
        self.has_outliers = self.family == "deberta-v2" and config["vocab_size"] > MULTILINGUAL_VOCABULARY
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.length = self.op("Shape", "input_ids", start=1, end=2)

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"node{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def constant(self, values: Any, dtype: type = np.float32) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.array(values, dtype=dtype, order="C"), name))
        return name

    def integers(self, *values: int) -> str:
        return self.constant(values, np.int64)

    def parameters(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def linear(self, x: str, name: str) -> str:
        weight, bias = self.parameters(name)
        return self.op("Add", self.op("MatMul", x, self.constant(weight.T)), self.constant(bias))

    def quantized_linear(self, x: str, name: str) -> str:
        weight, bias = self.parameters(name)
        scales = np.maximum(abs(weight).max(axis=1), 1e-12) / LARGEST_WEIGHT
        quantized = self.constant(np.rint(weight / scales[:, None]).T, np.int8)
        zero_points = self.constant(np.zeros(len(bias)), np.int8)
        operands = (x, quantized, self.constant(scales), zero_points, self.constant(bias))
        return self.op("DynamicQuantizeMatMul", *operands, domain=MICROSOFT)

    def normalize(self, x: str, name: str) -> str:
        weight, bias = map(self.constant, self.parameters(name))
        return self.op("LayerNormalization", x, weight, bias, epsilon=self.epsilon, axis=-1)

    def gelu(self, x: str) -> str:
        return self.op("Gelu", x, domain=MICROSOFT)

    def finish(self, output: str) -> onnx.ModelProto:
        inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "length"]) for name in INPUTS]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self.nodes, self.family, inputs, outputs, self.constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(MICROSOFT, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=9)


class _Attention:
    def __init__(self, graph: _Graph) -> None:
        self.graph = graph
        self.mask = graph.op("Cast", "attention_mask", to=TensorProto.INT32)

    def __call__(self, x: str, name: str) -> str:
        graph = self.graph
        projections = [graph.quantized_linear(x, f"{name}.{part}") for part in ("query", "key", "value")]
        return graph.op(
            "MultiHeadAttention", *projections, "", self.mask, num_heads=graph.heads, domain=MICROSOFT
        )


class _RelativeAttention:
    """DeBERTa's: to the usual scores it adds two that depend on the distance between the tokens.

    It needs no mask, because texts run one at a time and are never padded.
    """

    def __init__(self, graph: _Graph) -> None:
        self.graph = graph
        self.width = graph.config["hidden_size"] // graph.heads
        buckets = graph.config["position_buckets"]
        table = graph.constant(_distance_buckets(buckets, graph.config["max_position_embeddings"]), np.int16)
        square = graph.op("Concat", graph.length, graph.length, axis=0)
        distances = graph.op("Slice", table, graph.integers(0, 0), square)
        distances = graph.op("Cast", distances, to=TensorProto.INT64)
        # Short texts use few of the buckets, and only those are multiplied.
        reach = graph.op("Reshape", graph.op("ReduceMax", distances, keepdims=0), graph.integers(1))
        self.first_bucket = graph.op("Sub", graph.integers(buckets), reach)
        self.end_bucket = graph.op("Add", graph.integers(buckets + 1), reach)
        shape = graph.op("Concat", graph.integers(1, graph.heads), square, axis=0)
        self.forward = graph.op("Expand", graph.op("Add", distances, reach), shape)
        self.backward = graph.op("Expand", graph.op("Sub", reach, distances), shape)

    def __call__(self, x: str, name: str) -> str:
        graph = self.graph
        query, key, value = (self._by_head(x, f"{name}.{part}_proj") for part in ("query", "key", "value"))
        scores = graph.op("MatMul", query, graph.op("Transpose", key, perm=[0, 1, 3, 2]))
        scores = graph.op("Add", scores, self._by_distance(query, f"{name}.key_proj", self.forward))
        from_keys = self._by_distance(key, f"{name}.query_proj", self.backward)
        scores = graph.op("Add", scores, graph.op("Transpose", from_keys, perm=[0, 1, 3, 2]))
        scores = graph.op("Mul", scores, graph.constant((3 * self.width) ** -0.5))
        mixed = graph.op("MatMul", graph.op("Softmax", scores, axis=-1), value)
        mixed = graph.op("Transpose", mixed, perm=[0, 2, 1, 3])
        return graph.op("Reshape", mixed, graph.integers(0, 0, graph.heads * self.width))

    def _by_head(self, x: str, name: str) -> str:
        graph = self.graph
        shape = graph.integers(0, 0, graph.heads, self.width)
        split = graph.op("Reshape", graph.quantized_linear(x, name), shape)
        return graph.op("Transpose", split, perm=[0, 2, 1, 3])

    def _by_distance(self, tokens: str, projection: str, buckets: str) -> str:
        graph = self.graph
        weight, bias = graph.parameters(projection)
        projected = (self._distance_embeddings() @ weight.T + bias).reshape(-1, graph.heads, self.width)
        every = graph.constant(projected.transpose(1, 2, 0))
        in_use = graph.op("Slice", every, self.first_bucket, self.end_bucket, graph.integers(2))
        return graph.op("GatherElements", graph.op("MatMul", tokens, in_use), buckets, axis=3)

    def _distance_embeddings(self) -> np.ndarray:
        raw = self.graph.weights["encoder.rel_embeddings.weight"]
        weight, bias = self.graph.parameters("encoder.LayerNorm")
        centred = raw - raw.mean(axis=-1, keepdims=True)
        return centred / np.sqrt(raw.var(axis=-1, keepdims=True) + self.graph.epsilon) * weight + bias


def _distance_buckets(buckets: int, positions: int) -> np.ndarray:
    """Bucket the distances. Near ones have a bucket each, and far ones share on a logarithmic scale."""
    near = buckets // 2
    distances = np.arange(positions)[:, None] - np.arange(positions)[None]
    sizes = np.maximum(abs(distances), near)
    far = np.ceil(np.log(sizes / near) / np.log((positions - 1) / near) * (near - 1)) + near
    return np.where(abs(distances) <= near, distances, np.sign(distances) * far)


def _embeddings(graph: _Graph) -> str:
    vocabulary = graph.constant(graph.weights["embeddings.word_embeddings.weight"], np.float16)
    x = graph.op("Cast", graph.op("Gather", vocabulary, "input_ids"), to=TensorProto.FLOAT)
    if graph.family != "deberta-v2":
        first_position = 2 if graph.family == "roberta" else 0
        positions = graph.constant(graph.weights["embeddings.position_embeddings.weight"][first_position:])
        x = graph.op("Add", x, graph.op("Slice", positions, graph.integers(0), graph.length))
        types = graph.weights["embeddings.token_type_embeddings.weight"]
        if graph.family == "roberta":
            x = graph.op("Add", x, graph.constant(types[0]))
        else:
            x = graph.op("Add", x, graph.op("Gather", graph.constant(types), "token_type_ids"))
    return graph.normalize(x, "embeddings.LayerNorm")


def _layer(graph: _Graph, attention: _Attention | _RelativeAttention, x: str, name: str) -> str:
    attended = attention(x, f"{name}.attention.self")
    attended = graph.quantized_linear(attended, f"{name}.attention.output.dense")
    x = graph.normalize(graph.op("Add", attended, x), f"{name}.attention.output.LayerNorm")
    widened = graph.gelu(graph.quantized_linear(x, f"{name}.intermediate.dense"))
    narrowed = (graph.linear if graph.has_outliers else graph.quantized_linear)(
        widened, f"{name}.output.dense"
    )
    return graph.normalize(graph.op("Add", narrowed, x), f"{name}.output.LayerNorm")


def _head(graph: _Graph, hidden: str) -> str:
    architecture = graph.config["architectures"][0]
    if architecture.endswith("TokenClassification"):
        return graph.linear(hidden, "classifier")
    if architecture.endswith("QuestionAnswering"):
        return graph.linear(hidden, "qa_outputs")
    if architecture.endswith("SequenceClassification"):
        first_token = graph.op("Gather", hidden, graph.constant(0, np.int64), axis=1)
        is_roberta = graph.family == "roberta"
        pooled = graph.linear(first_token, "classifier.dense" if is_roberta else "pooler.dense")
        activated = graph.gelu(pooled) if graph.family == "deberta-v2" else graph.op("Tanh", pooled)
        return graph.linear(activated, "classifier.out_proj" if is_roberta else "classifier")
    return hidden
