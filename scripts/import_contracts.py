"""A contract for import-linter. Its own `acyclic_siblings` looks at packages, and this at single modules."""

from graphlib import CycleError, TopologicalSorter

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, output


class NoCycles(Contract):
    """No module imports itself by way of others. Imports inside functions and for type checking count."""

    def check(self, graph: ImportGraph, verbose: bool) -> ContractCheck:
        imported_by = {module: graph.find_modules_that_directly_import(module) for module in graph.modules}
        try:
            TopologicalSorter(imported_by).prepare()
        except CycleError as error:
            return ContractCheck(kept=False, metadata={"cycle": error.args[1]})
        return ContractCheck(kept=True)

    def render_broken_contract(self, check: ContractCheck) -> None:
        output.print_error("\n  imports ".join(check.metadata["cycle"]))
