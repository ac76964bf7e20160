"""Reads tables as people save them: CSV, TSV, Excel, Parquet and JSON Lines."""

from saywhy.tables.cases import CaseRow, read_cases
from saywhy.tables.sheet import FileOptions
from saywhy.tables.table import read_table

__all__ = ["CaseRow", "FileOptions", "read_cases", "read_table"]
