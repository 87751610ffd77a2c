"""stubtest passes over functions that a stub only re-exports, as the batch modules' stubs do."""

import ast
import inspect
from pathlib import Path

import oddcurve


def check(module, *stubs):
    text = "".join(Path(oddcurve.__file__).with_name(stub).read_text("utf-8") for stub in stubs)
    nodes = ast.parse(text).body
    declared = {node.name: node.args for node in nodes if isinstance(node, ast.FunctionDef)}
    assert sorted(declared) == sorted(module.__all__)
    for name, arguments in declared.items():
        for argument in arguments.args + arguments.kwonlyargs:
            argument.annotation = None
        assert f"({ast.unparse(arguments)})" == str(inspect.signature(getattr(module, name)))


def test_batches(double_odd):
    sealing = ["_sealing_batch.pyi"] if hasattr(double_odd, "seal") else []
    check(double_odd.batch, "_batch.pyi", *sealing)


def test_identity_based_batches(ibs):
    check(ibs.batch, "_ibs_batch.pyi")
