"""Excel workbooks: the values of each sheet, and not the formulas."""

import datetime
import io

from python_calamine import CalamineError, CalamineWorkbook

from ...core.errors import UnreadableError
from .blocks import Block, Reading, Role
from .office import Package
from .tables import table_blocks


def read(content: bytes, password: str | None) -> Reading:
    package = Package(content, "XLSX")
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = {name: workbook.get_sheet_by_name(name).to_python() for name in workbook.sheet_names}
    except CalamineError as error:
        raise UnreadableError(f"It is not an XLSX file, or it is damaged: {error}.") from None
    blocks: list[Block] = []
    for name, rows in sheets.items():
        if table := table_blocks([[_text(value) for value in row] for row in rows]):
            blocks += [Block(name, Role.HEADING), *table]
    return package.reading(blocks)


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # as many digits as Excel keeps, and no ".0"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)
