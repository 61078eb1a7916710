"""Checks the syntax of SOURCE, whose neighbours are in FOLDER, and prints how to run it."""

from __future__ import annotations

import ast
import os
import sys

source, folder = sys.argv[1:]
installed = sys.path[1:]
seen: set[str] = set()


def inspect(path: str, is_used: bool) -> None:
    with open(path, "rb") as file:
        tree = ast.parse(file.read(), path)
    compile(tree, path, "exec", dont_inherit=True)
    nodes = list(ast.walk(tree))
    imported = {
        alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names
    }
    for node in nodes:
        # An import within `try` or `if` may be meant to fail.
        is_needed = is_used and node in tree.body
        if isinstance(node, ast.Import):
            for alias in node.names:
                find(alias.name, [], is_needed)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            find(node.module, [alias.name for alias in node.names], is_needed)
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
            module = getattr(node.value, "id", "")
            if module in imported:
                find(module, [node.attr], is_used)
        if sys.version_info < (3, 10) and is_new_in_3_10(node):
            print("lacks=what Python 3.10 added")


def find(module: str, names: list[str], is_needed: bool) -> None:
    top = module.partition(".")[0]
    # To import `importlib.util` for this would take as long as PyPy's start.
    finders = [finder for finder in sys.meta_path if hasattr(finder, "find_spec")]
    if not any(finder.find_spec(top, None) for finder in finders):
        if not take_neighbour(top) and is_needed:
            print("lacks=" + top)
    elif is_needed and top in ("bisect", "functools", "heapq", "itertools", "math"):
        for name in names:
            if name != "*" and not hasattr(__import__(top), name):
                print(f"lacks={top}.{name}")


def take_neighbour(name: str) -> bool:
    path = os.path.join(folder, name)
    if name not in seen and os.path.isfile(path + ".py"):
        seen.add(name)
        print(f"neighbour={name}.py")
        try:
            inspect(copy(path + ".py"), True)
        except SyntaxError:
            print(f"lacks=the syntax of {name}.py")
    elif name not in seen and os.path.isdir(path):
        seen.add(name)
        print("neighbour=" + name)
        take_package(path)
    return name in seen


def take_package(path: str) -> None:
    for parent, children, names in os.walk(path):
        children[:] = [
            it for it in children if it.isidentifier() and it != "__pycache__"
        ]
        for name in names:
            try:
                copied = copy(os.path.join(parent, name))
                if name.endswith(".py"):
                    inspect(copied, False)
            except (SyntaxError, ValueError, FileNotFoundError):
                pass  # It matters only if the program uses that file, and then it says so.


def copy(path: str) -> str:
    """Keeps a save in mid-run from changing later cases."""
    copied = os.path.join(os.path.dirname(source), os.path.relpath(path, folder))
    if not os.path.exists(copied):
        os.makedirs(os.path.dirname(copied), exist_ok=True)
        with open(path, "rb") as old, open(copied, "wb") as new:
            new.write(old.read())
    return copied


def is_new_in_3_10(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        called = str(getattr(node.func, "id", getattr(node.func, "attr", "")))
        keywords = {keyword.arg for keyword in node.keywords}
        return (
            called == "bit_count"
            or (called == "zip" and "strict" in keywords)
            or (called.startswith(("bisect", "insort")) and "key" in keywords)
        )
    annotation = getattr(node, "annotation", None) or getattr(node, "returns", None)
    return isinstance(annotation, ast.BinOp)


sys.path[:] = installed
try:
    inspect(source, True)
except (SyntaxError, ValueError) as error:
    sys.excepthook(type(error), error.with_traceback(None), None)
    sys.exit(1)
# The user's files come last, so that none hides the standard library.
print(
    "PYTHONPATH="
    + os.pathsep.join([*installed, folder, os.environ.get("PYTHONPATH", folder)])
)
print("executable=" + sys.executable)
