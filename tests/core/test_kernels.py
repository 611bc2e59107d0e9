import ast
from pathlib import Path

import pukeko

NUMBERS = {"int", "float", "bool"}
ARRAYS = {"Floats", "Singles", "Ints", "Indices", "Bools", "Records", "np.ndarray"}


def is_kernel(node):
    decorators = getattr(node, "decorator_list", [])
    return any("kernel" in ast.unparse(decorator) for decorator in decorators)


def returns_safely(kernel):
    result = ast.unparse(kernel.returns).removesuffix(" | None")
    if result.startswith("tuple["):
        return set(result.removeprefix("tuple[").removesuffix("]").split(", ")) <= NUMBERS
    if result in ARRAYS:
        returns = (node for node in ast.walk(kernel) if isinstance(node, ast.Return))
        arguments = {argument.arg for argument in kernel.args.args}
        return not any(ast.unparse(node.value) in arguments for node in returns)
    return result in {"None", *NUMBERS}


def names_in_python(module):
    """The names that a module uses outside its kernels."""
    nodes = [inner for node in module.body if not is_kernel(node) for inner in ast.walk(node)]
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    return names | {node.attr for node in nodes if isinstance(node, ast.Attribute)}


def test_kernels_return_to_python_only_what_survives_ctrl_c():
    """See `kernel`: numbers, or one array that it has made."""
    paths = Path(pukeko.__file__).parent.rglob("*.py")
    modules = {path: ast.parse(path.read_text(encoding="utf-8")) for path in paths}
    used = {path: names_in_python(module) for path, module in modules.items()}
    used_anywhere = set().union(*used.values())
    called = [
        node
        for path, module in modules.items()
        for node in filter(is_kernel, module.body)
        if node.name in (used[path] if node.name.startswith("_") else used_anywhere)
    ]
    assert "grow_by_gain_ratio" in {node.name for node in called}
    assert [node.name for node in called if not returns_safely(node)] == []
