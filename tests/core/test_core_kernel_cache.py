"""A kernel's cache is used again, but never after an edit to anything that the kernel uses."""

from core_process import output_of

FILES = {
    "__init__": "",
    "constants": "STEP = 1\nSCALE = 1",
    "rules": """
from numba.extending import register_jitable
from .constants import STEP
@register_jitable
def inner(x): return x + STEP
def rule(x): return inner(x) + 10
""",
    "kernel": """
from tsetlin_widgets.numerics.jit import jit
from . import constants
from .rules import rule
compiled_rule = jit(rule)
@jit
def outer(x): return helper(x)
@jit
def helper(x): return compiled_rule(x) * constants.SCALE
""",
}


def test_an_edit_in_another_file_is_never_missed(tmp_path):
    (package := tmp_path / "edited").mkdir()
    for name, text in FILES.items():
        (package / f"{name}.py").write_text(text)
    script = f"""
        import pathlib, sys
        sys.dont_write_bytecode = True
        sys.path.insert(0, {str(tmp_path)!r})

        def edit(name, old, new):
            path = pathlib.Path({str(package)!r}, name)
            path.write_text(path.read_text().replace(old, new))

        def report():
            from edited.kernel import outer
            print(outer(0), "cached" if outer.stats.cache_hits else "compiled")
            for name in [name for name in sys.modules if name.startswith("edited")]:
                del sys.modules[name]

        report()
        report()
        for change in [
            ("rules.py", "+ 10", "+ 20"),
            ("rules.py", "x + STEP", "x - STEP"),
            ("constants.py", "STEP = 1", "STEP = 2"),
            ("constants.py", "SCALE = 1", "SCALE = 2"),
        ]:
            edit(*change)
            report()
        # An edit between loading a rule and compiling it must not file old code as new.
        import edited.rules
        edit("rules.py", "+ 20", "+ 30")
        report()
        report()
    """
    assert output_of(script) == [
        *("11 compiled", "11 cached", "21 compiled", "19 compiled", "18 compiled"),
        *("36 compiled", "36 cached", "56 compiled"),
    ]


def test_a_rule_is_filed_by_the_helpers_that_it_compiles():
    script = """
        from tsetlin_widgets.learners import update_rules
        if {edit}:
            update_rules.reinforce.__code__ = (lambda *arguments: None).__code__
        from tsetlin_widgets import reward_inaction
        from tsetlin_widgets.simulation.rules import compiled_rule
        print(compiled_rule(reward_inaction(2, 0.1).rule).__qualname__)
    """
    same, again, edited = (output_of(script.format(edit=edit)) for edit in (False, False, True))
    assert same == again != edited
