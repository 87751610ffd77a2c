"""The group laws as their sources state them, and what each of the library's formulas must give.

A law calls a formula on general points, in every representation that they can have, and compares
polynomials modulo the curve's equation.
"""
