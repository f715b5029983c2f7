"""Affine expressions, maps and sets."""

from ..constraints import attribute_kind
from .expr import (
    AddExpr,
    AffineExpr,
    BinaryExpr,
    CeilDivExpr,
    ConstantExpr,
    DimExpr,
    DivisionExpr,
    FloorDivExpr,
    ModExpr,
    MulExpr,
    SymbolExpr,
    as_expr,
    constant,
    dim,
    dims,
    symbol,
    symbols,
)
from .maps import AffineFunction, AffineMap, IntegerSet

MAP_ATTR = attribute_kind("AffineMap attribute", AffineMap)

__all__ = [
    "MAP_ATTR",
    "AddExpr",
    "AffineExpr",
    "AffineFunction",
    "AffineMap",
    "BinaryExpr",
    "CeilDivExpr",
    "ConstantExpr",
    "DimExpr",
    "DivisionExpr",
    "FloorDivExpr",
    "IntegerSet",
    "ModExpr",
    "MulExpr",
    "SymbolExpr",
    "as_expr",
    "constant",
    "dim",
    "dims",
    "symbol",
    "symbols",
]
