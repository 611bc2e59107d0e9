"""The cells of a workbook's sheet, as a person sees them."""

from pukeko.io.workbook.sheets import sheet_rows

__all__ = ["sheet_rows"]
